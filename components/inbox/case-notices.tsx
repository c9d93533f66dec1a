"use client";

import { type ReactNode, useState } from "react";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { clip, label } from "@/lib/domain/words";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { ENDING_WORDS } from "./case-words";
import { CustomerNotices } from "./customer-notices";
import { RightsNotices } from "./rights-notices";
import { useIsCommanding } from "./use-commands";

/** What is asked of staff, where the title does not say it. */
function task({ kind, summary, refund, draft, conversation }: CaseDetail): string | null {
  switch (kind) {
    case "refund":
      return (
        refund?.obstacle?.message ??
        (refund?.firstApprover
          ? `${refund.firstApprover} gave the first approval.`
          : (refund?.statusDetail ?? null))
      );
    case "manual_payout":
      return `${refund?.decidedBy} approved this. Pay it in your shop or bank, then mark it paid.`;
    case "failed_payout":
      return `The customer has not been paid. ${refund?.statusDetail ?? ""}`;
    case "handoff":
      return conversation?.takenOverBy
        ? `${conversation.takenOverBy.name} has this conversation, and the assistant is silent. ${summary}`
        : summary;
    case "email":
      return draft?.canMail
        ? null
        : "This cannot be sent: the desk has no mail server (SMTP_URL). To answer in the chat, open the conversation.";
    case "order_change":
      return `${summary}. Make the change in your shop's system, then record it here.`;
    case "review":
      return refund && ["pending", "rejected", "withdrawn"].includes(refund.status)
        ? `A standing approval covered this, but was taken back: the refund is ${refund.status}. Would you have approved it?`
        : `A sample of what no person looked at. ${summary}. Would you have approved it?`;
    case "declined":
      return summary;
  }
}

/** Whether a waiting refund has changed since the reader opened it, or last acted on it. */
function useChangedByOthers(refund: CaseDetail["refund"]): boolean {
  const isActing = useIsCommanding();
  const [seen, setSeen] = useState({ refund, isActing });
  if (isActing !== seen.isActing) setSeen({ refund, isActing });
  if (isActing || refund?.status !== "pending") return false;
  return refund.id === seen.refund?.id && refund.version !== seen.refund.version;
}

export function CaseNotices({ detail }: { detail: CaseDetail }): ReactNode {
  const { closed, refund, entries, asideUntil, hold } = detail;
  const changed = useChangedByOthers(refund) && entries.findLast((entry) => entry.kind === "event");
  const staffNote = entries.findLast((entry) => entry.kind === "note");
  return (
    <div className="flex flex-col gap-2 empty:hidden">
      <RightsNotices detail={detail} />
      {closed ? (
        <Notice>
          {label(closed.outcome)} by {closed.by ?? "the desk"}, <Time at={closed.at} relative />.
          {refund?.status === "rejected" && ` The reason given: ${refund.decisionNote}`}
          {refund?.settlementReference && ` Reference: ${refund.settlementReference}`}
          {refund?.providerReference && ` Reference: ${refund.providerReference}`}
        </Notice>
      ) : (
        <Notice tone={refund?.obstacle || detail.kind === "failed_payout" ? "warn" : "accent"}>
          {task(detail)}
        </Notice>
      )}
      {changed && <Notice tone="warn">This changed while you had it open: {changed.text}.</Notice>}
      {refund?.status === "pending" && refund.wish && (
        <Notice tone="accent">
          The customer would like {ENDING_WORDS[refund.wish]} in place of a refund
          {refund.wishNote && `: “${refund.wishNote}”`}.
          {refund.hasConsent && " They have agreed to it in the chat."}
        </Notice>
      )}
      {asideUntil && (
        <Notice>
          Put aside until{" "}
          {asideUntil === "goods_return" ? "the goods are back" : "the customer answers"}.
        </Notice>
      )}
      {hold && (
        <Notice tone="warn">
          {hold.by} put this on hold{hold.note && `: “${hold.note}”`}. Only a manager can decide or
          pay it.
        </Notice>
      )}
      <CustomerNotices {...detail} />
      {staffNote && (
        <Notice>
          {staffNote.author} noted: “{clip(staffNote.text, 200)}”
        </Notice>
      )}
    </div>
  );
}
