"use client";

import { useEffect, useEffectEvent } from "react";
import { readUpTo } from "@/app/(customer)/chat/actions";
import type { ChatThread } from "@/lib/views/chat/thread";
import { useChatAction, useSession } from "./session";

/** Tells the desk when the newest answer of the conversation on screen has been in sight. */
export function useMarkRead(conversationId: string | null, thread: ChatThread | undefined): void {
  const { inSight } = useSession();
  const { run } = useChatAction(readUpTo);
  const newest = thread?.data[0];
  const isNew = newest && newest.author !== "customer" && newest.seq > thread.readSeq;
  const seq = inSight && isNew ? newest.seq : null;
  const mark = useEffectEvent(() => {
    if (conversationId && seq && !document.hidden)
      void run({ conversation_id: conversationId, seq });
  });
  useEffect(() => {
    if (seq === null) return;
    const listener = (): void => mark();
    listener();
    // A page that was opened in the background has been seen by nobody yet.
    document.addEventListener("visibilitychange", listener);
    return () => document.removeEventListener("visibilitychange", listener);
  }, [seq]);
}
