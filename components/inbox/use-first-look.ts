"use client";

import { useEffect, useRef, useState } from "react";

/** Longer than the gap in a double press, and shorter than reading a case. */
const GLANCE_MS = 700;

interface FirstLook {
  /** False until what is on screen has been there long enough to be seen. */
  seen: boolean;
  /** Starts the wait again, so that hammering a key never gets through. */
  restart(): void;
  /** How long the case has been on a visible page. */
  lookMs(): number;
}

/** Holds back decisions on a case that arrived, or changed, without the reader asking for it. */
export function useFirstLook(revision: string, arrivedUnasked: boolean): FirstLook {
  const [presses, setPresses] = useState(0);
  const shown = `${revision}:${presses}`;
  const [seen, setSeen] = useState(arrivedUnasked ? null : shown);
  useEffect(() => {
    const timer = setTimeout(() => setSeen(shown), GLANCE_MS);
    return () => clearTimeout(timer);
  }, [shown]);

  const look = useRef({ sinceMs: 0, beforeMs: 0 });
  useEffect(() => {
    const onVisibility = (): void => {
      if (document.hidden) look.current.beforeMs += performance.now() - look.current.sinceMs;
      look.current.sinceMs = performance.now();
    };
    look.current.sinceMs = performance.now();
    document.addEventListener("visibilitychange", onVisibility);
    return () => document.removeEventListener("visibilitychange", onVisibility);
  }, []);

  return {
    seen: seen === shown,
    restart: () => setPresses((count) => count + 1),
    lookMs: () => Math.round(look.current.beforeMs + performance.now() - look.current.sinceMs),
  };
}
