"use client";

import { type ReactNode, useEffect, useEffectEvent } from "react";
import { flushSync } from "react-dom";

/**
 * Shows its children in place of the whole page, open dialogs included. What is beneath keeps its
 * state.
 */
export function Veil({ children }: { children: ReactNode }): ReactNode {
  return (
    <div className="pointer-events-auto visible fixed inset-0 flex flex-col bg-surface">
      <style>{"body { visibility: hidden }"}</style>
      {children}
    </div>
  );
}

/**
 * Calls `onHide` as the page goes out of sight, and draws the result at once: a page in the
 * browser's cache runs no more code.
 */
export function useOutOfSight(onHide: () => void): void {
  const hide = useEffectEvent(() => flushSync(onHide));
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("pagehide", () => hide(), { signal });
    document.addEventListener("visibilitychange", () => document.hidden && hide(), { signal });
    return () => listening.abort();
  }, []);
}
