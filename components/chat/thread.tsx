"use client";

import { Check, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { MINUTE_MS } from "@/lib/domain/clock";
import type { ChatMessage } from "@/lib/views/chat/thread";
import { Message } from "./message";
import { ListEnd, type Pages, rowsOf } from "./paged";

const SAME_TURN_MS = 5 * MINUTE_MS;

function follows(message: ChatMessage, last: ChatMessage | undefined): boolean {
  const sameSpeaker =
    last?.author === message.author &&
    last.name === message.name &&
    last.scripted === message.scripted;
  return sameSpeaker && Date.parse(message.at) - Date.parse(last.at) < SAME_TURN_MS;
}

function Progress({ phrases }: { phrases: string[] }): ReactNode {
  return (
    <ol
      aria-label="The assistant is working"
      className="mt-2.5 flex flex-col gap-1 self-start rounded-2xl bg-sunken px-3.5 py-2 text-muted"
    >
      {phrases.map((phrase, index) => (
        <li key={phrase} className="flex items-center gap-2">
          {index < phrases.length - 1 ? (
            <Check size={14} aria-hidden className="shrink-0" />
          ) : (
            <LoaderCircle size={14} aria-hidden className="shrink-0 motion-safe:animate-spin" />
          )}
          {phrase}
        </li>
      ))}
    </ol>
  );
}

interface ThreadProps {
  pages: Pages<ChatMessage>;
  progress: string[] | null;
  onForm(): void;
}

export function Thread({ pages, progress, onForm }: ThreadProps): ReactNode {
  const messages = rowsOf(pages).toReversed();
  return (
    <>
      <ListEnd pages={pages} more="Show earlier messages" />
      {pages.data && (
        <div role="log" aria-label="Messages" className="flex flex-col gap-1.5">
          {messages.map((message, index) => (
            <Message
              key={message.seq}
              message={message}
              follows={follows(message, messages[index - 1])}
              onForm={onForm}
            />
          ))}
          {progress && <Progress phrases={progress} />}
        </div>
      )}
    </>
  );
}
