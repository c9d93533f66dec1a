"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { endPass, startSession } from "@/app/(customer)/widget/actions";
import { useLanguage } from "@/components/ui/language";
import { useAction } from "@/components/ui/use-action";
import { useOutOfSight } from "@/components/ui/veil";
import type { Brand } from "@/lib/support/widget/brand";
import type { WidgetSession } from "@/lib/support/widget/exchange-identity";
import { forgetDrafts } from "./kept-drafts";

/** What the button on the shop's page shows. */
interface Launcher {
  unread: number;
  words: { open: string; close: string; title: string; unread: string };
  locale: string;
}

export interface ShopPage {
  /**
   * Kept only here, in memory. Null for a visitor who is not signed in, and undefined until that is
   * known.
   */
  session: WidgetSession | null | undefined;
  /** True from when the page goes out of sight until the shop has said again who is there. */
  checking: boolean;
  error: string | null;
  /** The shop or the desk did not answer, so nobody knows who is there. The chat is kept. */
  unreachable: boolean;
  wasOpened: boolean;
  isOpen: boolean;
  tell(message: { type: "close" | "expired" } | ({ type: "button" } & Launcher)): void;
}

/**
 * The frame's side of the talk with public/widget.js. It hears only its own parent, and only on a
 * listed origin.
 */
export function useShopPage(origins: string[], brand: Brand): ShopPage {
  const [session, setSession] = useState<WidgetSession | null>();
  const [checking, setChecking] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const [wasOpened, setWasOpened] = useState(false);
  const [isOpen, setIsOpen] = useState(false);
  const [unreachable, setUnreachable] = useState(false);
  const { reader, switchTo } = useLanguage();
  const [wasAway, setWasAway] = useState(false);
  const exchange = useAction(startSession);
  const client = useQueryClient();
  const ending = useAction(endPass);
  // Counts the shop's messages, so that a slow answer about the last visitor cannot show their
  // chat.
  const rounds = useRef(0);
  const held = useRef<{ token: unknown; pass: string }>(undefined);
  useOutOfSight(() => setWasAway(parent !== window));

  const post = (message: object): void => {
    // Not every browser names the parent. One that does not drops what is addressed to the other
    // origins.
    const parentOrigin = location.ancestorOrigins?.[0];
    for (const origin of origins.includes(parentOrigin ?? "") ? [parentOrigin ?? ""] : origins)
      parent.postMessage(message, origin);
  };

  const identify = async (
    token: unknown,
    origin: string,
    onlyForAnswers: boolean,
  ): Promise<void> => {
    setUnreachable(false);
    const round = ++rounds.current;
    const last = held.current;
    // A token written into the page comes again long after it expired, and its session may still be
    // good.
    if (token && token === last?.token) return setChecking(false);
    // The desk may end the last pass now, so its token earns no more trust.
    if (last) last.token = undefined;
    setChecking(true);
    const given = { origin, held: last?.pass, shown_locale: reader.locale };
    const answer =
      typeof token === "string"
        ? await exchange.run({ ...given, token, only_for_answers: onlyForAnswers })
        : null;
    if (round !== rounds.current) return;
    if (answer && !answer.ok && ["unavailable", "fault", "rate_limited"].includes(answer.kind))
      return setUnreachable(true);
    const next = answer?.ok ? answer.value.session : null;
    if (answer?.ok && answer.value.language) switchTo(answer.value.language);
    if (last && !next) void ending.run({ pass: last.pass });
    if (!answer) forgetDrafts();
    held.current = next ? { token, pass: next.pass } : undefined;
    post({ type: "visitor", customerId: next?.customerId ?? "" });
    client.removeQueries({ predicate: ({ queryKey }) => queryKey[1] !== next?.customerId });
    setSession(next);
    setError(answer && !answer.ok ? answer.message : null);
    setChecking(false);
  };

  const hear = useEffectEvent(({ source, origin, data }: MessageEvent): void => {
    if (source !== parent || !origins.includes(origin)) return;
    if (data?.type === "identity") void identify(data.token, origin, data.onlyForAnswers === true);
    if (data?.type === "unreachable") setUnreachable(true);
    if (data?.type === "checking") {
      rounds.current += 1;
      setUnreachable(false);
      setChecking(true);
      if (!document.hidden) setWasAway(false);
    }
    if (data?.type === "open") setWasOpened(true);
    if (data?.type === "open" || data?.type === "closed") setIsOpen(data.type === "open");
  });
  const greet = useEffectEvent(() => post({ type: "ready", brand }));
  const passOn = useEffectEvent(({ type }: FocusEvent) => post({ type }));
  useEffect(() => {
    const report = (event: FocusEvent): void => passOn(event);
    const listener = (event: MessageEvent): void => hear(event);
    addEventListener("message", listener);
    addEventListener("focus", report);
    addEventListener("blur", report);
    if (parent === window) setSession(null);
    else greet();
    return () => {
      removeEventListener("message", listener);
      removeEventListener("focus", report);
      removeEventListener("blur", report);
    };
  }, []);

  return {
    session,
    checking: checking || wasAway,
    error,
    unreachable,
    wasOpened,
    isOpen,
    tell: post,
  };
}
