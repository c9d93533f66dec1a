"use client";

import { clsx } from "clsx";
import { Bot, Info, type LucideIcon, ReceiptText, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, ScriptedBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Time } from "@/components/ui/time";
import type { ChatMessage } from "@/lib/views/chat/thread";
import { BRANDED, BrandButton } from "./brand";
import { ChangeCard } from "./change-card";
import { Photo, StoredPhoto } from "./photo";
import { RefundCard } from "./refund-card";
import { AskPerson } from "./request-actions";
import type { Outbox, Outgoing } from "./use-outbox";

const BUBBLE =
  "wrap-anywhere max-w-full whitespace-pre-wrap rounded-2xl px-3.5 py-2 text-[15px] leading-snug md:text-sm";
const MINE = "ml-auto flex w-[88%] max-w-md flex-col items-end gap-1.5";
const THEIRS = "flex w-[88%] max-w-md flex-col items-start gap-1.5";

const ICONS: Partial<Record<ChatMessage["author"], LucideIcon>> = {
  assistant: Bot,
  staff: UserRound,
  desk: Info,
};

function Speaker({ message }: { message: ChatMessage }): ReactNode {
  const say = useSay();
  const Icon = ICONS[message.author];
  return (
    <p className="wrap-anywhere mt-2.5 flex flex-wrap items-center gap-x-1.5 px-1 text-muted text-xs">
      {Icon && <Icon size={14} aria-hidden />}
      <span className="font-medium">{message.name ?? say(`speaker.${message.author}`)}</span>
      {message.name && <Badge tone="accent">{say("speaker.badge")}</Badge>}
      {message.scripted && <ScriptedBadge />}
      <Time at={message.at} relative />
    </p>
  );
}

function Linked({ text, links }: Pick<ChatMessage, "text" | "links">): ReactNode {
  const [link, ...others] = links;
  const at = link ? text.indexOf(link) : -1;
  if (!link || at < 0) return text;
  return (
    <>
      {text.slice(0, at)}
      <a href={link} target="_blank" rel="noreferrer" className="link">
        {link}
      </a>
      <Linked text={text.slice(at + link.length)} links={others} />
    </>
  );
}

/** `follows` says that the same speaker has just spoken. */
export function Message({
  message,
  conversationId,
  follows,
  onForm,
}: {
  message: ChatMessage;
  conversationId: string;
  follows: boolean;
  onForm(): void;
}): ReactNode {
  const say = useSay();
  const { author, text, photoId, refund, change } = message;
  const look = {
    customer: BRANDED,
    assistant: "bg-sunken",
    staff: "bg-accent-soft",
    desk: "border border-dashed",
  }[author];
  return (
    <div className={author === "customer" ? MINE : THEIRS}>
      {!follows && <Speaker message={message} />}
      {photoId && <StoredPhoto id={photoId} />}
      {text && !photoId && (
        <p dir="auto" className={clsx(BUBBLE, look)}>
          <Linked text={text} links={message.links} />
        </p>
      )}
      {message.ownWords && <p className="px-1 text-muted text-xs">{say("chat.own_words")}</p>}
      {refund && <RefundCard refund={refund} />}
      {change && <ChangeCard change={change} conversationId={conversationId} />}
      {message.refusedOrderId && <AskPerson refusal={{ order_id: message.refusedOrderId }} />}
      {message.offersForm && (
        <BrandButton onClick={onForm}>
          <ReceiptText size={16} aria-hidden /> {say("chat.use_form")}
        </BrandButton>
      )}
    </div>
  );
}

export function OutgoingMessage({
  message,
  outbox,
}: {
  message: Outgoing;
  outbox: Outbox;
}): ReactNode {
  const say = useSay();
  return (
    <div className={clsx(MINE, "mt-2.5")}>
      {message.photo ? (
        <Photo blob={message.photo} />
      ) : (
        <p dir="auto" className={clsx(BUBBLE, BRANDED)}>
          {message.text}
        </p>
      )}
      {message.error ? (
        <>
          <p role="alert" className="text-right text-bad text-xs">
            {message.error}
          </p>
          <div className="flex flex-wrap justify-end gap-2">
            <Button variant="quiet" onClick={() => outbox.discard(message)}>
              {say("chat.remove")}
            </Button>
            <Button onClick={() => outbox.retry(message)}>{say("chat.send_again")}</Button>
          </div>
        </>
      ) : (
        message.seq === undefined && (
          <p className="px-1 text-muted text-xs">{say("chat.sending")}</p>
        )
      )}
    </div>
  );
}
