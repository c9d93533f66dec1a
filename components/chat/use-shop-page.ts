"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { startSession } from "@/app/(customer)/widget/actions";
import { useAction } from "@/components/ui/use-action";
import type { Brand } from "@/lib/widget/brand";
import type { WidgetSession } from "@/lib/widget/exchange-identity";

export interface ShopPage {
  /** Kept only here, in memory. Null for a visitor who is not signed in, and undefined until that is known. */
  session: WidgetSession | null | undefined;
  /** True while a new identity is being checked, when the last one's chat must not be seen. */
  checking: boolean;
  error: string | null;
  wasOpened: boolean;
  tell(type: "close" | "expired"): void;
}

/** The frame's side of the talk with public/widget.js. It hears only its own parent, and only on a listed origin. */
export function useShopPage(origins: string[], brand: Brand): ShopPage {
  const [session, setSession] = useState<WidgetSession | null>();
  const [checking, setChecking] = useState(false);
  const [error, setError] = useState<string | null>(null);
  const [wasOpened, setWasOpened] = useState(false);
  const exchange = useAction(startSession);
  const client = useQueryClient();
  const latest = useRef<unknown>(undefined);
  const accepted = useRef<unknown>(undefined);

  const post = (message: object): void => {
    // Not every browser names the parent. One that does not drops what is addressed to the other origins.
    const parentOrigin = location.ancestorOrigins?.[0];
    for (const origin of origins.includes(parentOrigin ?? "") ? [parentOrigin ?? ""] : origins) parent.postMessage(message, origin);
  };

  const identify = async (token: unknown, origin: string): Promise<void> => {
    // A token written into the page comes again long after it expired, and its session may still be good.
    if (token === latest.current && token === accepted.current) return setChecking(false);
    latest.current = token;
    setChecking(true);
    const answer = typeof token === "string" ? await exchange.run({ token, origin }) : null;
    if (token !== latest.current) return;
    const next = answer?.ok ? answer.value : null;
    accepted.current = next ? token : undefined;
    client.removeQueries({ predicate: ({ queryKey }) => queryKey[1] !== next?.customerId });
    setSession(next);
    setError(answer && !answer.ok ? answer.message : null);
    setChecking(false);
  };

  const hear = useEffectEvent(({ source, origin, data }: MessageEvent): void => {
    if (source !== parent || !origins.includes(origin)) return;
    if (data?.type === "identity") void identify(data.token, origin);
    if (data?.type === "checking") setChecking(true);
    if (data?.type === "open") setWasOpened(true);
  });
  const greet = useEffectEvent(() => post({ type: "ready", brand }));
  useEffect(() => {
    const listener = (event: MessageEvent): void => hear(event);
    addEventListener("message", listener);
    if (parent === window) setSession(null);
    else greet();
    return () => removeEventListener("message", listener);
  }, []);

  return { session, checking, error, wasOpened, tell: (type) => post({ type }) };
}
