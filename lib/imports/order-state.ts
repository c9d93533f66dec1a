import { max } from "@/lib/domain/decimal";
import type { OrderStatus } from "@/lib/domain/order";
import type { OrderCells } from "./order-cells";
import { sumOfLineTotals } from "./order-lines";
import { keyword } from "./reading";

type Payment = "paid" | "unpaid" | "part_paid" | "refunded" | "part_refunded";

function meanings<Meaning extends string>(words: Record<Meaning, string>): Map<string, Meaning> {
  return new Map(
    Object.entries<string>(words).flatMap(([meaning, list]) =>
      list.split(" ").map((word) => [word, meaning as Meaning]),
    ),
  );
}

const UNPAID = "unpaid pending pending_payment awaiting_payment on_hold failed";

const STATUSES = meanings<OrderStatus>({
  placed: `placed unfulfilled unshipped processing paid open new confirmed booked scheduled in_progress ${UNPAID}`,
  shipped: "shipped dispatched sent in_transit out_for_delivery partial partially_fulfilled",
  delivered: "delivered fulfilled completed complete collected returned",
  cancelled: "cancelled canceled restocked voided refunded",
});

const PAYMENTS = meanings<Payment>({
  paid: "paid captured succeeded completed yes true",
  unpaid: `${UNPAID} authorized authorised voided expired due overdue no false`,
  part_paid: "partially_paid",
  refunded: "refunded",
  part_refunded: "partially_refunded",
});

export function readStatus(cells: OrderCells): OrderStatus | undefined {
  if (cells.date("cancelled_at")) return "cancelled";
  // "Partially refunded" is about the money, and leaves the goods to the delivery date.
  const aboutGoods = !["", "partially_refunded"].includes(keyword(cells.text("status") ?? ""));
  if (aboutGoods) return cells.word("status", STATUSES, "placed, shipped, delivered or cancelled");
  if (cells.date("delivered_at")) return "delivered";
  if (cells.sheet.shopify) return "placed";
  return (
    cells.sheet.options.status ??
    cells.complain("status", {
      doubt: "is not stated. Set status, such as status=delivered",
      option: "status",
    })
  );
}

function readPayment(cells: OrderCells, statesPaid: boolean): Payment | undefined {
  // Some systems have one status for both goods and money.
  const byStatus = PAYMENTS.get(keyword(cells.text("status") ?? ""));
  if (byStatus === "refunded" || byStatus === "part_refunded") return byStatus;
  if (cells.text("payment_status"))
    return cells.word(
      "payment_status",
      PAYMENTS,
      "paid, unpaid, partially_paid, refunded or partially_refunded",
    );
  if (statesPaid) return "paid";
  if (cells.sheet.mapping.payment_status || cells.sheet.shopify) {
    return cells.complain("payment_status", {
      doubt: "is missing, so it is not known whether the order was paid",
    });
  }
  return byStatus ?? "paid";
}

export interface Paid {
  totalMinor: bigint;
  paidMinor: bigint;
  refundedMinor: bigint;
}

/** A total is only what was asked for. What can be refunded is what arrived. */
export function readPaid(cells: OrderCells): Paid {
  const { mapping } = cells.sheet;
  const statedMinor = sumOfLineTotals(cells, "paid") ?? cells.minor("paid");
  const totalMinor = sumOfLineTotals(cells, "total") ?? cells.minor("total") ?? statedMinor ?? 0n;
  const needed = mapping.paid ? "paid" : "total";
  const given = cells.rows.some((row) => row.cells[needed]);
  const payment = totalMinor === 0n && given ? "unpaid" : readPayment(cells, Boolean(mapping.paid));
  if (payment === "unpaid") return { totalMinor, paidMinor: 0n, refundedMinor: 0n };
  if (!given) cells.complain(needed, { doubt: "is missing" });
  const owedMinor =
    payment === "part_paid" && statedMinor === undefined
      ? cells.minor("outstanding") ||
        cells.complain("outstanding", {
          doubt: "does not say how much of this partly paid order is still owed",
        })
      : 0n;
  const paidMinor = statedMinor ?? max(0n, totalMinor - (owedMinor ?? 0n));
  const refundedMinor = cells.minor("refunded");
  if (payment === "part_refunded" && refundedMinor === undefined)
    cells.complain("refunded", { doubt: "is needed for a partly refunded order" });
  return {
    totalMinor,
    paidMinor,
    refundedMinor: max(refundedMinor ?? 0n, payment === "refunded" ? paidMinor : 0n),
  };
}
