"use client";

import { useEffect } from "react";

export function mayDiscardEdits(): boolean {
  return confirm("You have unsaved changes. Leave without saving them?");
}

function leavesPage(event: MouseEvent): boolean {
  const link = (event.target as Element).closest<HTMLAnchorElement>("a[href]");
  if (!link || link.target || link.hasAttribute("download")) return false;
  const inNewTab = event.metaKey || event.ctrlKey || event.shiftKey;
  return !inNewTab && link.href.split("#")[0] !== location.href.split("#")[0];
}

/** Asks before a reload, a link or Back would lose what was typed. */
export function useUnsavedWarning(unsaved: boolean): void {
  useEffect(() => {
    if (!unsaved) return;
    const listening = new AbortController();
    const { signal } = listening;
    addEventListener("beforeunload", (event) => event.preventDefault(), { signal });
    // Next's own navigation unloads nothing, so links and Back are asked about apart.
    const onClick = (event: MouseEvent): void => {
      if (!leavesPage(event) || mayDiscardEdits()) return;
      event.preventDefault();
      event.stopPropagation();
    };
    document.addEventListener("click", onClick, { signal, capture: true });
    const onNavigate = (event: Event & { navigationType?: string }): void => {
      const isBack = event.navigationType === "traverse" && event.cancelable;
      if (isBack && !mayDiscardEdits()) event.preventDefault();
    };
    (window as { navigation?: EventTarget }).navigation?.addEventListener("navigate", onNavigate, {
      signal,
    });
    return () => listening.abort();
  }, [unsaved]);
}
