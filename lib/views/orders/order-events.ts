import type { AuditEntry, Case, LedgerEntry, Refund } from "@/lib/db/types";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { label } from "@/lib/domain/words";

export interface OrderEvent {
  /** Null for an incident that the shop gave no time for. */
  at: Date | null;
  text: string;
}

interface Records {
  order: Order;
  refunds: (Refund & { ledger: LedgerEntry[] })[];
  cases: Case[];
  audit: AuditEntry[];
}

function shopEvents(order: Order): OrderEvent[] {
  const dates: OrderEvent[] = [
    { at: order.placedAt, text: "Placed" },
    { at: order.promisedAt, text: "Promised for this time" },
    { at: order.startsAt, text: "Booked for this time" },
    { at: order.deliveredAt, text: "Delivered" },
    { at: order.returnedAt, text: "Goods returned" },
  ];
  const incidents = order.incidents.map(({ at, text }) => ({
    at: at ? new Date(at) : null,
    text: `Incident: ${text}`,
  }));
  return [...dates.filter(({ at }) => at), ...incidents];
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

/** The shop's records and the desk's, oldest first. */
export function orderEvents({ order, refunds, cases, audit }: Records): OrderEvent[] {
  return [
    ...shopEvents(order),
    ...refunds.flatMap(refundEvents),
    ...cases
      .filter(({ kind }) => kind === "declined")
      .map(({ openedAt, summary }) => ({ at: openedAt, text: `Request declined: ${summary}` })),
    ...audit
      .filter(({ subjectId }) => !refunds.some(({ id }) => id === subjectId))
      .map(({ at, action, actorName }) => ({
        at,
        text: `${label(action.replace(".", " "))} (${actorName})`,
      })),
  ].sort((a, b) => (a.at?.getTime() ?? Number.MAX_VALUE) - (b.at?.getTime() ?? Number.MAX_VALUE));
}
