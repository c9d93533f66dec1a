"use client";

import { type ReactNode, useEffect, useState } from "react";
import { answerChange } from "@/app/(customer)/chat/actions";
import { Badge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import type { ChangeCard as Change } from "@/lib/views/chat/cards";
import { BrandButton } from "./brand";
import { CARD } from "./refund-card";
import { useChatAction } from "./session";

const LOOKS: Record<Change["status"], { word: string; tone: Tone }> = {
  preview: { word: "Needs your answer", tone: "warn" },
  requested: { word: "Requested", tone: "accent" },
  done: { word: "Done", tone: "good" },
  restoring: { word: "Being restored", tone: "accent" },
  restored: { word: "Restored", tone: "neutral" },
  dropped: { word: "Not made", tone: "neutral" },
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

export function ChangeCard({ change }: { change: Change }): ReactNode {
  const { run, pending, error } = useChatAction(answerChange);
  const answer = (answer: "confirm" | "decline" | "restore") => (): unknown =>
    run({ change_id: change.id, answer });
  const isTooLate = useHasPassed(change.restorableUntil);
  const isCancel = change.kind === "cancel";
  const title = `${isCancel ? "Cancel order" : "Move booking"} ${change.orderId}`;
  const { word, tone } = LOOKS[change.status];
  return (
    <article aria-label={title} className={CARD}>
      <div className="flex items-start justify-between gap-3">
        <p className="min-w-0 font-semibold">{title}</p>
        <Badge tone={tone}>{word}</Badge>
      </div>
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 empty:hidden [&_dt]:text-muted">
        {change.from && (
          <>
            <dt>{isCancel ? "Booked for" : "From"}</dt>
            <dd>{change.from}</dd>
          </>
        )}
        {change.to && (
          <>
            <dt>To</dt>
            <dd>{change.to}</dd>
          </>
        )}
        {isCancel && change.status === "preview" && (
          <>
            <dt>Refund</dt>
            <dd>{change.refund ? `${change.refund}, if our staff approve it` : "None"}</dd>
          </>
        )}
      </dl>
      <p aria-live="polite">{change.sentence}</p>
      <Notice tone="bad">{error}</Notice>
      {change.status === "preview" && (
        <div className="flex flex-wrap items-center gap-2">
          <BrandButton disabled={pending} onClick={answer("confirm")}>
            {isCancel ? "Confirm the cancellation" : "Confirm the new time"}
          </BrandButton>
          <Button variant="quiet" disabled={pending} onClick={answer("decline")}>
            Keep it as it is
          </Button>
        </div>
      )}
      {change.restorableUntil && !isTooLate && (
        <div className="flex flex-wrap items-center gap-2">
          <Button disabled={pending} onClick={answer("restore")}>
            Restore it
          </Button>
          <span className="text-muted text-xs">
            Until <Time at={change.restorableUntil} />
          </span>
        </div>
      )}
    </article>
  );
}
