"use client";

import { SquarePen } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { useChanges } from "@/components/ui/use-changes";
import type { Page } from "@/lib/domain/page";
import type { ConversationRow } from "@/lib/views/chat/customer-lists";
import { brandStyle } from "./brand";
import { ConversationList } from "./conversation-list";
import { isSignedOut } from "./paged";
import { Pane, type Place } from "./pane";
import { useChatPages, useRefresh, useSession } from "./session";

interface ChatProps {
  place: Place;
  onGo(place: Place): void;
  /** Says how to get back in. What was typed stays on the page meanwhile. */
  signedOutHelp?: ReactNode;
  onSignedOut?(): void;
  onClose?(): void;
  /** Stands under the conversations. */
  account?: ReactNode;
}

/** The customer's chat, the same on its own page and in the widget. */
export function Chat({
  place,
  onGo,
  signedOutHelp,
  onSignedOut,
  onClose,
  account,
}: ChatProps): ReactNode {
  const say = useSay();
  const { shop, pass } = useSession();
  useChanges("/api/chat/events", useRefresh(), pass);
  const conversations = useChatPages<Page<ConversationRow>>("conversations", { limit: "15" });
  const signedOut = isSignedOut(conversations);
  const reportSignedOut = useEffectEvent(() => onSignedOut?.());
  useEffect(() => {
    if (signedOut) reportSignedOut();
  }, [signedOut]);

  const onOpen = (conversationId: string | null): void => onGo({ conversationId, form: false });
  const list = (
    <ConversationList pages={conversations} currentId={place.conversationId} onOpen={onOpen} />
  );
  const notice = (
    <Notice tone="warn" className="rounded-none">
      {signedOut && signedOutHelp}
    </Notice>
  );
  return (
    <div style={brandStyle(shop.brand)} className="flex min-h-0 min-w-0 flex-1">
      <aside
        aria-label={say("chat.history")}
        className="flex w-72 shrink-0 flex-col border-r max-md:hidden"
      >
        <div className="flex h-16 shrink-0 items-center border-b px-3">
          <Button className="w-full" onClick={() => onOpen(null)}>
            <SquarePen size={16} aria-hidden /> {say("chat.new")}
          </Button>
        </div>
        <div className="min-h-0 flex-1 overflow-y-auto p-2">{list}</div>
        {account}
      </aside>
      <Pane
        {...{ place, onGo, onClose, notice }}
        sidebar={
          <>
            {list}
            {account}
          </>
        }
      />
    </div>
  );
}
