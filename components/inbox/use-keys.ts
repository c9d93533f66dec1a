"use client";

import { useEffect, useEffectEvent } from "react";

const MOVES = ["j", "k"];

function isBusy(target: EventTarget | null): boolean {
  const typing = target instanceof Element && target.matches("input, textarea, select");
  return typing || document.querySelector("[role=dialog], [role=menu]") !== null;
}

/** Single-key shortcuts. They sleep while somebody types or a dialog is open, and a held key repeats only to move. */
export function useKeys(handlers: Record<string, (() => void) | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const handler = handlers[event.key];
    if (!handler || event.ctrlKey || event.metaKey || event.altKey || isBusy(event.target)) return;
    event.preventDefault();
    if (!event.repeat || MOVES.includes(event.key)) handler();
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    window.addEventListener("keydown", listener);
    return () => window.removeEventListener("keydown", listener);
  }, []);
}
