import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Badge, RefundBadge, type Tone } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { OrderLink } from "@/components/ui/links";
import { Time } from "@/components/ui/time";
import { displayMoney } from "@/lib/domain/money";
import type { Bearing, Fact } from "@/lib/domain/policy";
import { label } from "@/lib/domain/words";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { OrderRecords } from "@/lib/views/inbox/case-records";
import type { CaseRefund } from "@/lib/views/inbox/case-refund";
import { Box } from "./box";
import { refundRate } from "./case-words";

/** In the order that a decider needs them. */
const BEARINGS: [Bearing, { word: string; tone: Tone } | null][] = [
  ["closes", { word: "Not due", tone: "bad" }],
  ["contradicts", { word: "Contradicts", tone: "bad" }],
  ["silent", { word: "Check", tone: "warn" }],
  ["proves", { word: "Confirms", tone: "good" }],
  ["fits", null],
];

const MAX_ITEMS = 3;

function Facts({ facts }: { facts: Fact[] }): ReactNode {
  if (facts.length === 0) return null;
  return (
    <ul className="flex flex-col gap-1 border-b pb-2">
      {BEARINGS.flatMap(([bearing, mark]) =>
        [...new Set(facts.filter((fact) => fact.bearing === bearing).map(({ text }) => text))].map(
          (text) => (
            <li
              key={text}
              className={clsx("flex items-start justify-between gap-2", mark && "font-medium")}
            >
              <span className="min-w-0">{text}</span>
              {mark && <Badge tone={mark.tone}>{mark.word}</Badge>}
            </li>
          ),
        ),
      )}
    </ul>
  );
}

function Row({ name, children }: { name: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="min-w-0">{children}</dd>
    </>
  );
}

function DeductionRows({ refund }: { refund: CaseRefund }): ReactNode {
  const lists = { Deducted: refund.deductions, "To deduct": refund.offer?.byRule ?? [] };
  const { currency } = refund.amount;
  return Object.entries(lists).map(
    ([name, deductions]) =>
      deductions.length > 0 && (
        <Row key={name} name={name}>
          {deductions
            .map(({ reason, amount }) => `${displayMoney({ amount, currency })} (${reason})`)
            .join(", ")}
        </Row>
      ),
  );
}

function OrderRows({ order }: { order: OrderRecords }): ReactNode {
  return (
    <>
      <Row name="Order">
        {label(order.status)}, paid {order.paid}
        {order.refundedElsewhere && `, ${order.refundedElsewhere} refunded outside the desk`}
      </Row>
      {order.timeline.map(({ what, at }) => (
        <Row key={what} name={what}>
          <Time at={at} />
        </Row>
      ))}
      <Row name="Other refunds">
        {order.otherRefunds.length === 0 && "None on this order"}
        {order.otherRefunds.map(({ id, amount, reason, ...state }) => (
          <p key={id}>
            <a href={`/inbox?refund=${id}`} className="link">
              {amount}
            </a>{" "}
            {reason} <RefundBadge {...state} />
          </p>
        ))}
      </Row>
    </>
  );
}

export function RecordsBox({
  detail,
  onRefund,
}: {
  detail: CaseDetail;
  onRefund(orderId: string): void;
}): ReactNode {
  const { order, customer, refund } = detail;
  const items = refund?.items ?? [];
  return (
    <Box title="Our records">
      <Facts facts={detail.facts} />
      <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 text-[13px]">
        {items.length > 0 && (
          <Row name="For">
            {items.slice(0, MAX_ITEMS).join(", ")}
            {items.length > MAX_ITEMS && (
              <details>
                <summary className="text-muted">and {items.length - MAX_ITEMS} more</summary>
                {items.slice(MAX_ITEMS).join(", ")}
              </details>
            )}
          </Row>
        )}
        {refund && <DeductionRows refund={refund} />}
        {refund?.goodwillFor && <Row name="Goodwill for">{refund.goodwillFor}</Row>}
        {order && <OrderRows order={order} />}
        <Row name="Customer">{refundRate(customer)}</Row>
      </dl>
      {customer.latestOrders.map(({ id, status, paid }) => (
        <p key={id} className="flex items-center justify-between gap-2 border-t pt-1.5 text-[13px]">
          <span className="min-w-0">
            <OrderLink id={id}>Order {id}</OrderLink> {status}, paid {paid}
          </span>
          <Button
            size="small"
            aria-label={`Start a refund on order ${id}`}
            onClick={() => onRefund(id)}
          >
            Refund
          </Button>
        </p>
      ))}
    </Box>
  );
}
