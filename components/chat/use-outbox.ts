"use client";

import { useRef, useState } from "react";
import { ulid } from "ulid";
import { findSent, sendMessage } from "@/app/(customer)/chat/actions";
import { useSay } from "@/components/ui/language";
import { useAction } from "@/components/ui/use-action";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import { ok, type Result } from "@/lib/domain/result";
import type { ChatMessage } from "@/lib/views/chat/thread";
import { threadPath, useReadAhead, useRefresh, useSession } from "./session";
import { uploadPhoto } from "./upload-photo";

export type Content = { text: string; photo?: undefined } | { photo: Blob; text?: undefined };

/** A message that the page draws itself, until it has read the stored one. */
export type Outgoing = Content & {
  requestId: string;
  conversationId: string | null;
  /** The newest stored message when this one was written. */
  afterSeq: number;
  /** The conversation that an earlier first message turned out to have begun. */
  joins?: string;
  /** Set once the desk has stored it. */
  seq?: number;
  error: string | null;
};

export interface Outbox {
  /** Those of a conversation that are not among its `stored` messages, which are newest first. */
  waitingIn(conversationId: string | null, stored: ChatMessage[]): Outgoing[];
  send(content: Content, place: Pick<Outgoing, "conversationId" | "afterSeq">): void;
  /** Under the same request id, so a message that did arrive is not stored twice. */
  retry(message: Outgoing): void;
  discard(message: Outgoing): void;
  /** Gives the messages that had no conversation to the one that has just begun. */
  adopt(conversationId: string): void;
}

/** The stream can bring a stored message before the answer to sending it. It must show once. */
function notYetRead(own: Outgoing[], stored: ChatMessage[]): Outgoing[] {
  const claimed = new Set(own.map(({ seq }) => seq));
  return own.filter(({ seq, text, afterSeq, error }) => {
    if (seq !== undefined) return seq > (stored[0]?.seq ?? 0);
    if (error) return true;
    const copy = stored.findLast(
      (message) =>
        message.seq > afterSeq &&
        message.author === "customer" &&
        !claimed.has(message.seq) &&
        (text === undefined ? message.photoId !== null : message.text === maskCardNumbers(text)),
    );
    claimed.add(copy?.seq);
    return !copy;
  });
}

/** `onStarted` hears of a conversation that a message began. */
export function useOutbox(onStarted: (conversationId: string) => void): Outbox {
  const [outgoing, setOutgoing] = useState<Outgoing[]>([]);
  const { pass } = useSession();
  const say = useSay();
  const sendText = useAction((input: Parameters<typeof sendMessage>[0]) =>
    sendMessage(input, pass),
  );
  const sendPhoto = useAction((input: Parameters<typeof uploadPhoto>[0]) =>
    uploadPhoto(input, pass),
  );
  const refresh = useRefresh();
  const lookUp = useAction((request_ids: string[]) => findSent({ request_ids }, pass));
  const readAhead = useReadAhead();
  const started = useRef(onStarted);
  started.current = onStarted;

  const change = (requestId: string, next: Partial<Omit<Outgoing, keyof Content>> | null): void =>
    setOutgoing((all) =>
      all.flatMap((message) => {
        if (message.requestId !== requestId) return [message];
        return next ? [{ ...message, ...next }] : [];
      }),
    );
  const adopt = (conversationId: string): void =>
    setOutgoing((all) =>
      all.map((message) => (message.conversationId ? message : { ...message, conversationId })),
    );

  /** An earlier first message may have arrived, though its answer did not. This one joins it. */
  const conversationFor = async (message: Outgoing): Promise<Result<string | null>> => {
    const earlier = outgoing.filter(
      ({ conversationId, requestId }) => !conversationId && requestId !== message.requestId,
    );
    if (message.conversationId || earlier.length === 0) return ok(message.conversationId);
    const found = await lookUp.run(earlier.map(({ requestId }) => requestId));
    if (!found.ok) return found;
    if (found.value) change(found.value.requestId, null);
    return ok(found.value?.conversationId ?? null);
  };

  const post = async (
    message: Outgoing,
  ): Promise<Result<{ conversationId: string; seq: number }>> => {
    const place = await conversationFor(message);
    if (!place.ok) return place;
    const request_id = message.requestId;
    if (place.value) change(request_id, { joins: place.value });
    const joins = place.value ?? message.joins;
    return message.photo
      ? sendPhoto.run({ photo: message.photo, request_id, conversation_id: joins ?? "" })
      : sendText.run({ text: message.text, request_id, conversation_id: joins });
  };

  const deliver = async (message: Outgoing): Promise<void> => {
    const answer = await post(message);
    if (answer.ok || answer.code !== "no_answer") void refresh();
    // It had arrived, before it was given the conversation that it now names.
    if (!answer.ok && answer.code === "request_id_reused") return change(message.requestId, null);
    if (!answer.ok)
      return change(message.requestId, { error: answer.says ? say(answer.says) : answer.message });
    const { conversationId, seq } = answer.value;
    if (message.conversationId === null) {
      await readAhead(threadPath(conversationId));
      adopt(conversationId);
      started.current(conversationId);
    }
    change(message.requestId, { seq });
  };

  return {
    waitingIn: (conversationId, stored) =>
      notYetRead(
        outgoing.filter((message) => message.conversationId === conversationId),
        stored,
      ),
    send(content, place) {
      const message = { ...content, ...place, requestId: ulid(), error: null };
      setOutgoing((all) => [...all, message]);
      void deliver(message);
    },
    retry(message) {
      change(message.requestId, { error: null });
      void deliver(message);
    },
    discard: ({ requestId }) => change(requestId, null),
    adopt,
  };
}
