"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { Button, buttonClass } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { useLanguage, useSay } from "@/components/ui/language";
import { Empty, Loading } from "@/components/ui/states";
import { useChanges } from "@/components/ui/use-changes";
import { Veil } from "@/components/ui/veil";
import { BrandHeader, brandStyle } from "./brand";
import { Chat } from "./chat";
import { LanguageMenu } from "./language-menu";
import { isSignedOut } from "./paged";
import type { Place } from "./pane";
import { passHeader, SessionContext, type Shop, useRefresh, useSession } from "./session";
import { type ShopPage, useShopPage } from "./use-shop-page";

function SignedInChat({ page }: { page: ShopPage }): ReactNode {
  const say = useSay();
  const [place, setPlace] = useState<Place>({ conversationId: null, form: false });
  return (
    <Chat
      place={place}
      onGo={setPlace}
      signedOutHelp={say("widget.session_ended")}
      onClose={() => page.tell({ type: "close" })}
    />
  );
}

/** Until the chat is first opened, this alone hears of new answers. */
function Listening(): null {
  useChanges("/api/chat/events", useRefresh(), useSession().pass);
  return null;
}

function WhyNoChat({ page }: { page: ShopPage }): ReactNode {
  const say = useSay();
  const { locale } = useLanguage().reader;
  if (page.unreachable) {
    const retry = <Button onClick={() => page.tell({ type: "expired" })}>{say("ui.retry")}</Button>;
    return (
      <Empty title={say("widget.unreachable")} action={retry}>
        {say("chat.kept")}
      </Empty>
    );
  }
  if (page.session !== null || page.checking) return <Loading what={say("widget.signing_in")} />;
  const ways = (
    <div className="flex flex-col items-center gap-3">
      <a href={`/chat?lang=${locale}`} target="_blank" rel="noopener" className={buttonClass()}>
        {say("widget.by_email")}
      </a>
      <a href={`/contact?lang=${locale}`} target="_blank" rel="noopener" className="link">
        {say("contact.link")}
      </a>
    </div>
  );
  return (
    <Empty title={say(page.error ? "widget.refused" : "widget.sign_in")} action={ways}>
      {page.error ?? say("widget.sign_in_why")}
    </Empty>
  );
}

function NoChat({ shop, page }: { shop: Shop; page: ShopPage }): ReactNode {
  return (
    <main style={brandStyle(shop.brand)} className="flex min-h-0 flex-1 flex-col bg-surface">
      <BrandHeader name={shop.brand.name} onClose={() => page.tell({ type: "close" })} />
      <div className="min-h-0 flex-1 overflow-y-auto">
        <WhyNoChat page={page} />
      </div>
      {!page.checking && <LanguageMenu />}
    </main>
  );
}

/** Keeps the button on the shop's page in the chat's language, with its count of unread answers. */
function useLauncher(page: ShopPage, shop: Shop): void {
  const say = useSay();
  const { locale } = useLanguage().reader;
  const { session } = page;
  const answers = useQuery({
    queryKey: ["chat", session?.customerId, "unread"],
    enabled: Boolean(session),
    refetchOnWindowFocus: false,
    queryFn: () =>
      fetchJson<{ count: number }>("/api/chat/unread", { headers: passHeader(session?.pass) }),
  });
  const hasExpired = isSignedOut(answers);
  const unread = session && !page.checking && !hasExpired ? (answers.data?.count ?? 0) : 0;
  const tell = useEffectEvent(page.tell);
  const dress = useEffectEvent((count: number, language: string) => {
    const words = {
      open: say("widget.open", { shop: shop.brand.name }),
      close: say("chat.close"),
      title: say("chat.title"),
      unread: say("widget.unread", { count }),
    };
    page.tell({ type: "button", unread: count, words, locale: language });
  });
  useEffect(() => dress(unread, locale), [unread, locale]);
  useEffect(() => {
    if (hasExpired) tell({ type: "expired" });
  }, [hasExpired]);
}

/**
 * The chat inside a shop's page. Until it is first opened, it reads only how many answers are
 * unread.
 */
export function Widget({ shop, origins }: { shop: Shop; origins: string[] }): ReactNode {
  const page = useShopPage(origins, shop.brand);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.defaultPrevented) page.tell({ type: "close" });
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  useLauncher(page, shop);
  const { session } = page;
  const inSight = page.isOpen && !page.checking;
  return (
    <>
      {(!session || page.checking || !page.wasOpened) && (
        <Veil>
          <NoChat shop={shop} page={page} />
        </Veil>
      )}
      {session && (
        // The key makes a new identity start afresh: no draft, form or conversation of the last one
        // stays.
        <SessionContext key={session.customerId} value={{ shop, ...session, inSight }}>
          {page.wasOpened ? <SignedInChat page={page} /> : <Listening />}
        </SessionContext>
      )}
    </>
  );
}
