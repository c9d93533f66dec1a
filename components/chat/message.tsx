"use client";

import { clsx } from "clsx";
import { Bot, Info, type LucideIcon, ReceiptText, UserRound } from "lucide-react";
import type { ReactNode } from "react";
import { Badge, ScriptedBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import type { ChatMessage } from "@/lib/views/chat/thread";
import { BRANDED, BrandButton } from "./brand";
import { ChangeCard } from "./change-card";
import { Photo, StoredPhoto } from "./photo";
import { RefundCard } from "./refund-card";
import { AskPerson } from "./request-actions";
import type { Outbox, Outgoing } from "./use-outbox";

const BUBBLE =
  "max-w-full whitespace-pre-wrap rounded-2xl px-3.5 py-2 text-[15px] leading-snug md:text-sm";
const MINE = "ml-auto flex w-[88%] max-w-md flex-col items-end gap-1.5";
const THEIRS = "flex w-[88%] max-w-md flex-col items-start gap-1.5";

const SPEAKERS: Record<ChatMessage["author"], { name: string; icon?: LucideIcon }> = {
  customer: { name: "You" },
  assistant: { name: "AI assistant", icon: Bot },
  staff: { name: "Our staff", icon: UserRound },
  desk: { name: "Automatic message", icon: Info },
};

function Speaker({ message }: { message: ChatMessage }): ReactNode {
  const { name, icon: Icon } = SPEAKERS[message.author];
  return (
    <p className="mt-2.5 flex flex-wrap items-center gap-x-1.5 px-1 text-muted text-xs">
      {Icon && <Icon size={14} aria-hidden />}
      <span className="font-medium">{message.name ?? name}</span>
      {message.name && <Badge tone="accent">Staff</Badge>}
      {message.scripted && <ScriptedBadge />}
      <Time at={message.at} relative />
    </p>
  );
}

/** `follows` says that the same speaker has just spoken. */
export function Message({
  message,
  follows,
  onForm,
}: {
  message: ChatMessage;
  follows: boolean;
  onForm(): void;
}): ReactNode {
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
          {text}
        </p>
      )}
      {refund && <RefundCard refund={refund} />}
      {change && <ChangeCard change={change} />}
      {message.refusedOrderId && <AskPerson refusal={{ order_id: message.refusedOrderId }} />}
      {message.offersForm && (
        <BrandButton onClick={onForm}>
          <ReceiptText size={16} aria-hidden /> Use the refund form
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
          <div className="flex gap-2">
            <Button variant="quiet" onClick={() => outbox.discard(message)}>
              Remove
            </Button>
            <Button onClick={() => outbox.retry(message)}>Send again</Button>
          </div>
        </>
      ) : (
        <p className="px-1 text-muted text-xs">Sending…</p>
      )}
    </div>
  );
}
