"use client";

import { useLayoutEffect } from "react";

/**
 * Names the person whom the page shows in every request that it makes, so that the desk can refuse
 * once the cookie is someone else's. It wraps `fetch`, because Next has no other way to put a
 * header on server actions and navigations.
 */
export function ShownPerson({ id }: { id: string }): null {
  // A layout effect runs before any query starts.
  useLayoutEffect(() => {
    const plainFetch = window.fetch;
    window.fetch = (input, init) => {
      const headers = new Headers(init?.headers ?? (input instanceof Request ? input.headers : {}));
      headers.set("x-desk-shown", id);
      return plainFetch(input, { ...init, headers });
    };
    return () => {
      window.fetch = plainFetch;
    };
  }, [id]);
  return null;
}
