"use client";

import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { Empty, Loading } from "@/components/ui/states";
import { Veil } from "@/components/ui/veil";
import { BrandHeader, brandStyle } from "./brand";
import { Chat } from "./chat";
import { SessionContext, type Shop } from "./session";
import { type ShopPage, useShopPage } from "./use-shop-page";

function SignedInChat({ page }: { page: ShopPage }): ReactNode {
  const [conversationId, setConversationId] = useState<string | null>(null);
  return (
    <Chat
      conversationId={conversationId}
      onOpen={setConversationId}
      signedOutHelp="Your session has ended. If this message stays, reload the page."
      onSignedOut={() => page.tell("expired")}
      onClose={() => page.tell("close")}
    />
  );
}

function NoChat({ shop, page }: { shop: Shop; page: ShopPage }): ReactNode {
  const byEmail = (
    <a href="/chat" target="_blank" rel="noopener" className={buttonClass()}>
      Sign in by email instead
    </a>
  );
  return (
    <main style={brandStyle(shop.brand)} className="min-h-0 flex-1 bg-surface">
      <BrandHeader name={shop.brand.name} onClose={() => page.tell("close")} />
      {page.session === null && !page.checking ? (
        <Empty
          title={page.error ? "We could not sign you in" : "Sign in to chat with us"}
          action={byEmail}
        >
          {page.error ??
            "The chat shows your own orders, so sign in to the shop first. If you have, reload the page."}
        </Empty>
      ) : (
        <Loading what="Signing you in" />
      )}
    </main>
  );
}

/**
 * The chat inside a shop's page. Until it is first opened, it reads nothing and holds no
 * connection.
 */
export function Widget({ shop, origins }: { shop: Shop; origins: string[] }): ReactNode {
  const page = useShopPage(origins, shop.brand);
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    if (event.key === "Escape" && !event.defaultPrevented) page.tell("close");
  });
  useEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, []);
  const session = page.wasOpened ? page.session : null;
  return (
    <>
      {(!session || page.checking) && (
        <Veil>
          <NoChat shop={shop} page={page} />
        </Veil>
      )}
      {session && (
        // The key makes a new identity start afresh: no draft, form or conversation of the last one
        // stays.
        <SessionContext key={session.customerId} value={{ shop, ...session }}>
          <div className="flex min-h-0 flex-1">
            <SignedInChat page={page} />
          </div>
        </SessionContext>
      )}
    </>
  );
}
