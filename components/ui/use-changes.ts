"use client";

import { useEffect, useEffectEvent } from "react";

const RECONNECT_MS = 2000;

async function follow(
  url: string,
  pass: string | undefined,
  signal: AbortSignal,
  onChange: () => void,
): Promise<void> {
  while (!signal.aborted) {
    try {
      // Not EventSource, which cannot send the pass in a header.
      const response = await fetch(url, { signal, headers: pass ? { "x-desk-pass": pass } : {} });
      if (response.status === 401) return onChange();
      const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
      for (let part = await reader?.read(); part && !part.done; part = await reader?.read()) {
        if (part.value.includes("data:")) onChange();
      }
    } catch {
      // A break is retried below, and the new stream opens with a change.
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

/**
 * Calls `onChange` whenever the stream at `url` reports one. A hidden tab lets go, as a browser
 * allows a site six connections.
 */
export function useChanges(url: string, onChange: () => void, pass?: string): void {
  const changed = useEffectEvent(onChange);
  useEffect(() => {
    let listening = new AbortController();
    const update = (): void => {
      listening.abort();
      listening = new AbortController();
      if (!document.hidden) void follow(url, pass, listening.signal, () => changed());
    };
    update();
    document.addEventListener("visibilitychange", update);
    return () => {
      listening.abort();
      document.removeEventListener("visibilitychange", update);
    };
  }, [url, pass]);
}
