"use client";

import { useRouter } from "next/navigation";
import { useEffect, useTransition } from "react";

/** Draws a server page again and again, for as long as the page includes it. */
export function KeepFresh({ everyMs }: { everyMs: number }): null {
  const router = useRouter();
  const [refreshing, startTransition] = useTransition();
  useEffect(() => {
    if (refreshing) return;
    const timer = setInterval(() => startTransition(router.refresh), everyMs);
    return () => clearInterval(timer);
  }, [router, everyMs, refreshing]);
  return null;
}
