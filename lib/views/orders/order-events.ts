import type { AuditEntry, LedgerEntry, Refund, Task } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { namedDates } from "@/lib/domain/order-dates";
import { label } from "@/lib/domain/words";

export interface OrderEvent {
  /** Null for an incident that the shop gave no time for. */
  at: Date | string | null;
  text: string;
}

interface Records {
  order: Order;
  refunds: (Refund & { ledger: LedgerEntry[] })[];
  cases: Task[];
  audit: AuditEntry[];
}

function shopEvents(order: Order): OrderEvent[] {
  const dates = namedDates(order).map(({ what, at }) => ({ at, text: what }));
  const incidents = order.incidents.map(({ at, text }) => ({
    at: at ? new Date(at) : null,
    text: `Incident: ${text}`,
  }));
  return [...dates, ...incidents];
}

function refundEvents({ currency, ledger, ...refund }: Records["refunds"][number]): OrderEvent[] {
  return [
    {
      at: refund.createdAt,
      text: `Refund of ${displayMinor(refund.proposedMinor, currency)} requested`,
    },
    ...(refund.status === "rejected" ? [{ at: refund.decidedAt, text: "Refund rejected" }] : []),
    ...ledger.map(({ at, kind, amountMinor, provider }) => ({
      at,
      text:
        kind === "reversal"
          ? `Payment of ${displayMinor(-amountMinor, currency)} reversed`
          : `${displayMinor(amountMinor, currency)} paid back${provider === "demo" ? " (demo payment)" : ""}`,
    })),
  ];
}

function timeOf({ at }: OrderEvent): number {
  return at ? new Date(at).getTime() : Number.MAX_VALUE;
}

/** "Order changed: paid 80.00 GBP to 60.00 GBP (Sample Manager)". */
function auditEvent({ at, action, actorName, detail }: AuditEntry): OrderEvent {
  const isAboutFigures = ["order.changed", "order.corrected"].includes(action);
  const changes = Object.entries(isAboutFigures ? (detail as Record<string, string>) : {})
    .map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`)
    .join("; ");
  return {
    at,
    text: `${label(action.replace(".", " "))}${changes && `: ${changes}`} (${actorName})`,
  };
}

/** The shop's records and the desk's, oldest first. */
export function orderEvents({ order, refunds, cases, audit }: Records): OrderEvent[] {
  return [
    ...shopEvents(order),
    ...refunds.flatMap(refundEvents),
    ...cases
      .filter(({ kind }) => kind === "declined")
      .map(({ openedAt, summary }) => ({ at: openedAt, text: `Request declined: ${summary}` })),
    ...audit.filter(({ subjectId }) => !refunds.some(({ id }) => id === subjectId)).map(auditEvent),
  ].sort((a, b) => timeOf(a) - timeOf(b));
}
