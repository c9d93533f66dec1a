"use client";

import { useRef } from "react";
import { ulid } from "ulid";
import type { Result } from "@/lib/domain/result";

/** Sends under one request id until the desk answers, so that trying again after a lost answer does nothing twice. */
export function useRequestId(): <T>(send: (requestId: string) => Promise<Result<T>>) => Promise<Result<T>> {
  const requestId = useRef<string>(null);
  return async (send) => {
    requestId.current ??= ulid();
    const answer = await send(requestId.current);
    requestId.current = null;
    return answer;
  };
}
