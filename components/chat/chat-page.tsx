"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { signOut } from "@/app/sign-in/sign-out";
import { Button } from "@/components/ui/button";
import { Chat } from "./chat";
import { SessionContext, type Shop } from "./session";

/** The chat on its own page, where the address names the conversation. */
export function ChatPage({ shop, customerId, email }: { shop: Shop; customerId: string; email: string }): ReactNode {
  const inAddress = useSearchParams().get("c") || null;
  // State as well, because the address follows a moment later, and the page would flicker in between.
  const [conversationId, setConversationId] = useState(inAddress);
  useEffect(() => setConversationId(inAddress), [inAddress]);
  const open = (id: string | null): void => {
    setConversationId(id);
    if (id !== inAddress) history.pushState(null, "", id ? `/chat?c=${encodeURIComponent(id)}` : "/chat");
  };
  const signedOutHelp = (
    <>
      You are signed out.{" "}
      <a href="/sign-in?next=/chat" target="_blank" rel="noopener" className="underline">
        Sign in again in a new tab
      </a>
      , and what you wrote will still be here.
    </>
  );
  const account = (
    <form action={signOut.bind(null, "customer")} className="flex items-center justify-between gap-2 border-t px-3 py-2">
      <p className="truncate text-muted text-xs">{email}</p>
      <Button type="submit" variant="quiet" size="small">
        Sign out
      </Button>
    </form>
  );
  return (
    <SessionContext key={customerId} value={{ shop, customerId }}>
      <Chat {...{ conversationId, signedOutHelp, account }} onOpen={open} />
    </SessionContext>
  );
}
