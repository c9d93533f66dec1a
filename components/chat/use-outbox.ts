"use client";

import { useState } from "react";
import { ulid } from "ulid";
import { sendMessage } from "@/app/(customer)/chat/actions";
import { threadPath, useChatAction, useReadAhead } from "./session";
import { uploadPhoto } from "./upload-photo";

export type Content = { text: string; photo?: undefined } | { photo: Blob; text?: undefined };

/** A message that the desk has not confirmed yet. */
export type Outgoing = Content & {
  requestId: string;
  conversationId: string | null;
  /** The newest stored message when this one was written. */
  afterSeq: number;
  error: string | null;
};

export interface Outbox {
  waiting: Outgoing[];
  send(content: Content, place: Pick<Outgoing, "conversationId" | "afterSeq">): void;
  /** Under the same request id, so a message that did arrive is not stored twice. */
  retry(message: Outgoing): void;
  discard(message: Outgoing): void;
}

/** `onStarted` hears of a conversation that a message began. */
export function useOutbox(onStarted: (conversationId: string) => void): Outbox {
  const [waiting, setWaiting] = useState<Outgoing[]>([]);
  const sendText = useChatAction(sendMessage);
  const sendPhoto = useChatAction(uploadPhoto);
  const readAhead = useReadAhead();
  const replace = (requestId: string, ...next: Outgoing[]): void =>
    setWaiting((all) =>
      all.flatMap((message) => (message.requestId === requestId ? next : [message])),
    );

  const deliver = async (message: Outgoing): Promise<void> => {
    const { requestId: request_id, conversationId } = message;
    const answer = await (message.photo
      ? sendPhoto.run({ photo: message.photo, request_id, conversation_id: conversationId ?? "" })
      : sendText.run({
          text: message.text,
          request_id,
          conversation_id: conversationId ?? undefined,
        }));
    if (!answer.ok) return replace(request_id, { ...message, error: answer.message });
    if (conversationId === null) {
      await readAhead(threadPath(answer.value.conversationId));
      onStarted(answer.value.conversationId);
    }
    replace(request_id);
  };

  return {
    waiting,
    send(content, place) {
      const message = { ...content, ...place, requestId: ulid(), error: null };
      setWaiting((all) => [...all, message]);
      void deliver(message);
    },
    retry(message) {
      replace(message.requestId, { ...message, error: null });
      void deliver(message);
    },
    discard: ({ requestId }) => replace(requestId),
  };
}
