"use client";

import { useQuery } from "@tanstack/react-query";
import { Check, LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { fetchJson } from "@/components/ui/fetch-json";
import { ReadBy, useLanguage, useSay } from "@/components/ui/language";
import { MINUTE_MS } from "@/lib/domain/clock";
import { languageOf, type Reader } from "@/lib/domain/saying";
import type { ChatMessage } from "@/lib/views/chat/thread";
import { Message } from "./message";
import { ListEnd, type Pages, rowsOf } from "./paged";
import { passHeader, useSession } from "./session";

const SAME_TURN_MS = 5 * MINUTE_MS;

function follows(message: ChatMessage, last: ChatMessage | undefined): boolean {
  const sameSpeaker =
    last?.author === message.author &&
    last.name === message.name &&
    last.scripted === message.scripted;
  return sameSpeaker && Date.parse(message.at) - Date.parse(last.at) < SAME_TURN_MS;
}

function Progress({ phrases }: { phrases: string[] }): ReactNode {
  const say = useSay();
  return (
    <ol
      aria-label={say("chat.working")}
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
  conversationId: string;
  pages: Pages<ChatMessage>;
  progress: string[] | null;
  onForm(): void;
}

function Log({ conversationId, pages, progress, onForm }: ThreadProps): ReactNode {
  const say = useSay();
  const { locale } = useLanguage().reader;
  const messages = rowsOf(pages).toReversed();
  return (
    <>
      <ListEnd pages={pages} more={say("chat.earlier")} />
      {pages.data && (
        <div
          lang={locale}
          role="log"
          aria-label={say("chat.messages")}
          className="flex flex-col gap-1.5"
        >
          {messages.map((message, index) => (
            <Message
              key={message.seq}
              message={message}
              conversationId={conversationId}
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

function TranslatedLabel(): ReactNode {
  return <p className="text-center text-muted text-xs">{useSay()("language.label")}</p>;
}

/** A conversation stays in the language that the customer writes it in, whatever the page's is. */
export function Thread({ locale, ...props }: ThreadProps & { locale?: string }): ReactNode {
  const { customerId, pass } = useSession();
  const page = useLanguage().reader;
  const differs = locale !== undefined && languageOf(locale) !== languageOf(page.locale);
  const { data } = useQuery({
    queryKey: ["language", customerId, locale],
    enabled: differs,
    staleTime: Number.POSITIVE_INFINITY,
    queryFn: () =>
      fetchJson<Reader>(`/api/chat/language?locale=${locale}`, { headers: passHeader(pass) }),
  });
  const reader = differs ? data : undefined;
  return (
    <ReadBy reader={reader}>
      {reader && <TranslatedLabel />}
      <Log {...props} />
    </ReadBy>
  );
}
