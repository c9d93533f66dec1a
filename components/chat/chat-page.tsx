"use client";

import { useSearchParams } from "next/navigation";
import { type ReactNode, useCallback, useEffect, useRef, useState } from "react";
import { signOut } from "@/app/sign-in/sign-out";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { useSay } from "@/components/ui/language";
import { ShownPerson } from "@/components/ui/shown-person";
import { Empty, Loading } from "@/components/ui/states";
import { SignedOut, useOutOfSight, Veil } from "@/components/ui/veil";
import { Chat } from "./chat";
import { forgetDrafts } from "./kept-drafts";
import type { Place } from "./pane";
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
  const say = useSay();
  if (presence === "unknown") return <Loading what={say("chat.checking")} />;
  if (presence === "no_answer") {
    return (
      <Empty
        title={say("chat.not_answering")}
        action={<Button onClick={ask}>{say("ui.retry")}</Button>}
      >
        {say("chat.kept")}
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
  const say = useSay();
  const address = useSearchParams();
  const [inAddress, formInAddress] = [address.get("c") || null, address.has("form")];
  // State as well, because the address follows a moment later, and the page would flicker in
  // between.
  const [place, setPlace] = useState<Place>({ conversationId: inAddress, form: formInAddress });
  useEffect(
    () => setPlace({ conversationId: inAddress, form: formInAddress }),
    [inAddress, formInAddress],
  );
  const go = (next: Place): void => {
    setPlace(next);
    const query = new URLSearchParams(location.search);
    const leavesForm = query.has("form") && !next.form;
    for (const name of ["c", "form"]) query.delete(name);
    if (next.conversationId) query.set("c", next.conversationId);
    if (next.form) query.set("form", "1");
    const search = query.size > 0 ? `?${query}` : "";
    // The form has an entry of its own, so that Back leads to the chat and not away from it.
    if (search !== location.search)
      history[leavesForm ? "replaceState" : "pushState"](null, "", `/chat${search}`);
  };
  const { presence, ask } = usePresence();
  const account = (
    <form
      action={signOut.bind(null, "customer")}
      onSubmit={forgetDrafts}
      className="flex items-center justify-between gap-2 border-t px-3 py-2"
    >
      <p className="truncate text-muted text-xs">{email}</p>
      <Button type="submit" variant="quiet" size="small">
        {say("chat.sign_out")}
      </Button>
    </form>
  );
  return (
    <SessionContext key={customerId} value={{ shop, customerId, inSight: presence === "here" }}>
      <ShownPerson id={customerId} />
      {presence !== "here" && (
        <Veil>
          <Absent presence={presence} ask={ask} />
        </Veil>
      )}
      <Chat {...{ place, account }} onGo={go} onSignedOut={ask} />
    </SessionContext>
  );
}
