"use client";

import { type ReactNode, useEffect, useState } from "react";
import { answerChange } from "@/app/(customer)/chat/actions";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { ChangeCard as Change } from "@/lib/views/chat/cards";
import { BrandButton } from "./brand";
import { CARD } from "./refund-card";
import { useChatAction } from "./session";

const TONES: Record<Change["status"], Tone> = {
  preview: "warn",
  requested: "accent",
  done: "good",
  restoring: "accent",
  restored: "neutral",
  dropped: "neutral",
};

/** The longest wait that `setTimeout` takes. */
const MAX_WAIT_MS = 2 ** 31 - 1;

/** Turns true when the time passes with the page open, of which no event tells. */
function useHasPassed(time: string | null): boolean {
  const [passed, setPassed] = useState<string | null>(null);
  useEffect(() => {
    const waitMs = time ? Date.parse(time) - Date.now() : 0;
    // The desk has just said that there is time, so a device's clock that says otherwise is wrong.
    if (waitMs <= 0 || waitMs > MAX_WAIT_MS) return;
    const timer = setTimeout(() => setPassed(time), waitMs);
    return () => clearTimeout(timer);
  }, [time]);
  return passed === time;
}

export function ChangeCard({
  change,
  conversationId,
}: {
  change: Change;
  conversationId: string;
}): ReactNode {
  const say = useSay();
  const { run, pending, error } = useChatAction(answerChange);
  const answer = (answer: "confirm" | "decline" | "restore") => (): unknown =>
    run({ change_id: change.id, conversation_id: conversationId, answer });
  const isTooLate = useHasPassed(change.restorableUntil);
  const isCancel = change.kind === "cancel";
  const title = say(`change_card.${change.kind}`, { order: change.orderId });
  return (
    <article aria-label={title} className={CARD}>
      <div className="flex flex-wrap items-start justify-between gap-x-3 gap-y-1">
        <p className="min-w-0 font-semibold">{title}</p>
        <Badge tone={TONES[change.status]}>{say(`change_card.${change.status}`)}</Badge>
      </div>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 empty:hidden [&_dt]:text-muted">
        {change.from && (
          <>
            <dt>{say(isCancel ? "change_card.booked_for" : "change_card.from")}</dt>
            <dd>{change.from}</dd>
          </>
        )}
        {change.to && (
          <>
            <dt>{say("change_card.to")}</dt>
            <dd>{change.to}</dd>
          </>
        )}
        {isCancel && change.status === "preview" && (
          <>
            <dt>{say("change_card.refund")}</dt>
            <dd>
              {change.refund
                ? say("change_card.if_approved", { amount: change.refund })
                : say("change_card.none")}
            </dd>
          </>
        )}
      </dl>
      <p aria-live="polite">
        {change.sentence}
        {change.status === "preview" && ` ${say("change_card.not_yet")}`}
      </p>
      <Notice tone="bad">{error}</Notice>
      {change.status === "preview" && (
        <div className="flex flex-wrap items-center gap-2">
          <BrandButton disabled={pending} onClick={answer("confirm")}>
            {say(`change_card.confirm_${change.kind}`)}
          </BrandButton>
          <Button variant="quiet" disabled={pending} onClick={answer("decline")}>
            {say("chat.keep_as_is")}
          </Button>
        </div>
      )}
      {change.restorableUntil && !isTooLate && (
        <div className="flex flex-wrap items-center gap-2">
          <Button disabled={pending} onClick={answer("restore")}>
            {say("change_card.restore")}
          </Button>
          <span className="text-muted text-xs">
            {say("change_card.until")} <Time at={change.restorableUntil} />
          </span>
        </div>
      )}
    </article>
  );
}
