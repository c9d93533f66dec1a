import type { ReactNode } from "react";
import { Badge, RefundBadge } from "@/components/ui/badge";
import { OrderLink, TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { reasonName } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import type { Trace } from "@/lib/views/runs/trace";
import type { TraceCase, TraceRefund } from "@/lib/views/runs/trace-outcomes";
import { Facts } from "./facts";

function RefundOutcome({ refund }: { refund: TraceRefund }): ReactNode {
  const { orderId, provider, paid } = refund;
  return (
    <li className="flex flex-col gap-3 p-4">
      <h3 className="flex flex-wrap items-center gap-2 font-medium">
        <span className="min-w-0">
          Refund of {refund.amount} on <OrderLink id={orderId}>order {orderId}</OrderLink>
        </span>
        <RefundBadge {...refund} />
        {refund.repeat && <Badge>Already existed: this run added nothing</Badge>}
      </h3>
      <Facts
        facts={{
          Reason: reasonName(refund),
          "Lowered from": refund.proposed,
          "Decided by": refund.decider ?? (refund.status === "pending" ? "Nobody yet" : "Nobody"),
          Paid: paid
            ? `${paid}${provider === "demo" ? " (demo payment: no money moved)" : ""}`
            : "Nothing",
          Reference: refund.providerReference,
          Detail: refund.statusDetail,
        }}
      />
      <ol className="flex flex-col gap-1 border-l pl-3 text-xs">
        {refund.events.map(({ seq, at, what, who, amount, note }) => (
          <li key={seq}>
            <span className="mr-2 text-muted">
              <Time at={at} />
            </span>
            {[what, amount, who, note && `“${note}”`].filter(Boolean).join(" · ")}
          </li>
        ))}
      </ol>
    </li>
  );
}

function CaseOutcome({ id, kind, summary, outcome, closedAt, closer }: TraceCase): ReactNode {
  return (
    <li className="flex flex-wrap items-center gap-2 px-4 py-3">
      <TextLink href={`/inbox?case=${id}`} className="min-w-0">
        {label(kind)} case: {summary}
      </TextLink>
      {closedAt ? (
        <span className="text-muted">
          {label(outcome ?? "closed")} · {closer ?? "The desk"} · <Time at={closedAt} />
        </span>
      ) : (
        <Badge tone="warn">Open in the inbox</Badge>
      )}
    </li>
  );
}

export function Outcomes({ trace: { refunds, cases } }: { trace: Trace }): ReactNode {
  return (
    <Card title="Who decided, and what was paid" flush>
      <ul className="divide-y">
        {refunds.length === 0 && (
          <li className="px-4 py-3 text-muted">No refund has come of this run.</li>
        )}
        {refunds.map((refund) => (
          <RefundOutcome key={refund.id} refund={refund} />
        ))}
        {cases.map((each) => (
          <CaseOutcome key={each.id} {...each} />
        ))}
      </ul>
    </Card>
  );
}
