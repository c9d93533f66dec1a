"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { flushSync } from "react-dom";
import { buttonClass } from "./button";
import { useSay } from "./language";
import { Empty } from "./states";

/**
 * Shows its children in place of the whole page, open dialogs included. What is beneath keeps its
 * state.
 */
export function Veil({ children }: { children: ReactNode }): ReactNode {
  const [focused] = useState(() => globalThis.document?.activeElement as HTMLElement | undefined);
  // A hidden field loses focus, and whoever was typing should be able to go on.
  useEffect(() => () => focused?.focus({ preventScroll: true }), [focused]);
  return (
    <div className="pointer-events-auto visible fixed inset-0 flex flex-col justify-center bg-surface">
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

/**
 * For a veil over a page whose person is no longer signed in. Leaving it would lose their draft.
 */
export function SignedOut({ home }: { home: string }): ReactNode {
  const say = useSay();
  const ways = (
    <div className="flex flex-wrap justify-center gap-2">
      <a href={`/sign-in?next=${home}`} target="_blank" rel="noopener" className={buttonClass()}>
        {say("sign_in.again")}
      </a>
      <a href={home} className={buttonClass()}>
        {say("sign_in.afresh")}
      </a>
    </div>
  );
  return (
    <Empty title={say("sign_in.out")} action={ways}>
      {say("sign_in.out_why")}
      {home !== "/chat" && " If you cannot sign in, ask an admin whether your access was removed."}
    </Empty>
  );
}
