"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { signOut } from "@/app/sign-in/sign-out";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { ShownPerson } from "@/components/ui/shown-person";
import { Empty, Loading } from "@/components/ui/states";
import { SignedOut, useOutOfSight, Veil } from "@/components/ui/veil";
import { Chat } from "./chat";
import { SessionContext, type Shop } from "./session";

type Presence = "here" | "unknown" | "signed_out" | "no_answer";

/**
 * Whether the customer whom the page shows is still signed in. It is asked whenever the page shows
 * again.
 */
function usePresence(): { presence: Presence; ask(): Promise<void> } {
  const [presence, setPresence] = useState<Presence>("here");
  const rounds = useRef(0);
  const ask = useCallback(async () => {
    if (document.hidden) return;
    const round = ++rounds.current;
    const answer = await fetchJson("/api/chat/session").then(
      (): Presence => "here",
      (error: Error): Presence => (error.cause === "unauthenticated" ? "signed_out" : "no_answer"),
    );
    if (round === rounds.current) setPresence(answer);
  }, []);
  useOutOfSight(() => {
    rounds.current += 1;
    setPresence("unknown");
  });
  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    document.addEventListener("visibilitychange", ask, { signal });
    for (const type of ["pageshow", "focus", "online"]) addEventListener(type, ask, { signal });
    return () => listening.abort();
  }, [ask]);
  return { presence, ask };
}

function Absent({ presence, ask }: { presence: Presence; ask(): void }): ReactNode {
  if (presence === "unknown") return <Loading what="Checking who is signed in" />;
  if (presence === "no_answer") {
    return (
      <Empty title="The chat is not answering" action={<Button onClick={ask}>Try again</Button>}>
        Check your connection. What you wrote is kept.
      </Empty>
    );
  }
  return <SignedOut home="/chat" />;
}

/** The chat on its own page, where the address names the conversation. */
export function ChatPage({
  shop,
  customerId,
  email,
}: {
  shop: Shop;
  customerId: string;
  email: string;
}): ReactNode {
  const inAddress = useSearchParams().get("c") || null;
  // State as well, because the address follows a moment later, and the page would flicker in
  // between.
  const [conversationId, setConversationId] = useState(inAddress);
  useEffect(() => setConversationId(inAddress), [inAddress]);
  const open = (id: string | null): void => {
    setConversationId(id);
    if (id !== inAddress)
      history.pushState(null, "", id ? `/chat?c=${encodeURIComponent(id)}` : "/chat");
  };
  const { presence, ask } = usePresence();
  const account = (
    <form
      action={signOut.bind(null, "customer")}
      className="flex items-center justify-between gap-2 border-t px-3 py-2"
    >
      <p className="truncate text-muted text-xs">{email}</p>
      <Button type="submit" variant="quiet" size="small">
        Sign out
      </Button>
    </form>
  );
  return (
    <SessionContext key={customerId} value={{ shop, customerId }}>
      <ShownPerson id={customerId} />
      {presence !== "here" && (
        <Veil>
          <Absent presence={presence} ask={ask} />
        </Veil>
      )}
      <Chat {...{ conversationId, account }} onOpen={open} onSignedOut={ask} />
    </SessionContext>
  );
}
