import type { ReactNode } from "react";
import { RefundBadge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import type { AuditEntry } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import { reasonName } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import { factsOf } from "@/lib/refunds/refund-json";
import type { RefundHistory as Refund } from "@/lib/views/orders/order-history";
import { unitsOf } from "@/lib/views/orders/refund-units";

const SOURCES: Record<Refund["source"], string> = {
  agent: "by the assistant",
  guided: "through the form",
  api: "through the API",
  staff: "by staff",
  cancellation: "with a cancellation",
};

function Part({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted max-sm:mt-1 max-sm:text-xs">{name}</dt>
      <dd className="min-w-0">{children}</dd>
    </>
  );
}

function Entry({ at, children }: { at: Date; children: ReactNode }): ReactNode {
  return (
    <p className="flex flex-wrap justify-between gap-x-4">
      <span className="min-w-0">{children}</span>
      <span className="text-muted text-xs">
        <Time at={at} />
      </span>
    </p>
  );
}

function auditSentence({ action, actorName, detail }: AuditEntry): string {
  const { note } = detail as { note?: unknown };
  return `${label(action.replace(/^refund\./, "").replace(".", " "))} · ${actorName}${typeof note === "string" ? `: ${note}` : ""}`;
}

export function RefundHistory({ refund }: { refund: Refund }): ReactNode {
  const show = (minor: bigint): string => displayMinor(minor, refund.currency);
  const items = unitsOf(refund);
  const facts = factsOf(refund).map(({ text }) => text);
  return (
    <article aria-label={`Refund ${refund.id}`} className="flex flex-col gap-2 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h3 className="font-semibold">
          {show(refund.amountMinor)} · {reasonName(refund)}
        </h3>
        <RefundBadge {...refund} />
        {refund.openCaseId && (
          <ButtonLink
            size="small"
            prefetch={false}
            href={`/inbox?case=${refund.openCaseId}`}
            className="ml-auto"
          >
            Open in the inbox
          </ButtonLink>
        )}
      </div>
      <p className="text-muted text-xs">
        {refund.id} · requested {SOURCES[refund.source]}
        {refund.amountMinor < refund.proposedMinor &&
          ` · lowered from ${show(refund.proposedMinor)}`}
      </p>
      <dl className="grid gap-x-4 sm:grid-cols-[9rem_1fr] sm:gap-y-1.5">
        {items.length > 0 && <Part name="For">{items.join(", ")}</Part>}
        {facts.length > 0 && <Part name="Our records">{facts.join(" · ")}</Part>}
        {refund.customerWords && (
          <Part name="The customer says">
            <q className="whitespace-pre-wrap">{refund.customerWords}</q>
          </Part>
        )}
        {refund.statusDetail && <Part name="Status">{refund.statusDetail}</Part>}
        {refund.decisionNote && <Part name="Decision note">{refund.decisionNote}</Part>}
        <Part name="Ledger">
          {refund.ledger.length === 0 && "Nothing paid"}
          {refund.ledger.map(({ seq, at, kind, amountMinor, provider, reference }) => (
            <Entry key={seq} at={at}>
              {label(kind)} of {show(amountMinor)} · {provider} {reference}
            </Entry>
          ))}
        </Part>
        <Part name="Audit log">
          {refund.audit.map((entry) => (
            <Entry key={entry.seq} at={entry.at}>
              {auditSentence(entry)}
            </Entry>
          ))}
        </Part>
      </dl>
    </article>
  );
}
