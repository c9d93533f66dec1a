"use client";

import { useEffect, useEffectEvent, useState } from "react";
import { type Binding, createKeyboard, type Press } from "./keyboard";

const bound = new Set<(key: string) => Binding | undefined>();
const excuses = new Set<() => string | null>();

/** Binds single keys for as long as the caller is drawn. `excuse` says why other keys are dead. */
export function useKeys(
  bindings: Record<string, Binding | undefined>,
  excuse: string | null = null,
): void {
  const current = useEffectEvent(() => ({ bindings, excuse }));
  useEffect(() => {
    const bindingOf = (key: string): Binding | undefined => current().bindings[key];
    const why = (): string | null => current().excuse;
    bound.add(bindingOf);
    excuses.add(why);
    return () => {
      bound.delete(bindingOf);
      excuses.delete(why);
    };
  }, []);
}

function placeOf({ target }: Event): Press["into"] {
  if (target instanceof Element && target.matches("input, textarea, select")) return "field";
  return document.querySelector("[role=dialog], [role=menu]") ? "dialog" : "page";
}

/** Listens for the keys that `useKeys` binds, and returns why the last one did nothing. */
export function useKeyboard(): string | null {
  const [said, say] = useState<string | null>(null);
  useEffect(() => {
    const keyboard = createKeyboard({
      bindingOf: (key) => [...bound].map((bindingOf) => bindingOf(key)).find(Boolean),
      whyUnbound: (key) =>
        [...excuses].map((why) => why()).find(Boolean) ?? `“${key}” does nothing here.`,
      say,
    });
    const listening = new AbortController();
    const options = { signal: listening.signal, capture: true };
    const onKey = (event: KeyboardEvent): void => {
      // Autofill sends a keydown that has no key.
      if (!event.key || event.ctrlKey || event.metaKey || event.altKey) return;
      const { key, repeat } = event;
      if (keyboard.press({ key, repeat, into: placeOf(event) })) event.preventDefault();
    };
    const onFocus = (event: Event): void => {
      if (placeOf(event) === "field") keyboard.beginWriting();
    };
    const onPointer = (event: Event): void =>
      placeOf(event) === "field" ? keyboard.beginWriting() : keyboard.resume();
    window.addEventListener("keydown", onKey, options);
    window.addEventListener("focusin", onFocus, options);
    window.addEventListener("pointerdown", onPointer, options);
    window.addEventListener("submit", keyboard.resume, options);
    return () => {
      listening.abort();
      keyboard.resume();
    };
  }, []);
  return said;
}
