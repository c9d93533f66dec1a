import { max } from "@/lib/domain/decimal";
import { keyword, meanings } from "./cell-text";
import { toFigure } from "./numbers";
import type { OrderCells } from "./order-cells";
import { readRefunded } from "./order-refunds";
import { type Sums, sumOfRowTotals, totalField } from "./order-sums";

type Payment = "paid" | "unpaid" | "part_paid" | "refunded" | "part_refunded";

export const UNPAID = "unpaid pending pending_payment awaiting_payment on_hold failed";

const PAYMENTS = meanings<Payment>({
  paid: "paid captured succeeded completed yes y true ✓ ✔",
  unpaid: `${UNPAID} authorized authorised voided expired due overdue no n false uncaptured incomplete blocked canceled cancelled requires_payment_method requires_confirmation requires_action requires_capture`,
  part_paid: "partially_paid",
  refunded: "refunded",
  part_refunded: "partially_refunded partial_refund",
});

export function isUnpaid(paymentStatus = ""): boolean {
  return PAYMENTS.get(keyword(paymentStatus)) === "unpaid";
}

function readPayment(cells: OrderCells, statesPaid: boolean): Payment | undefined {
  if (/^false$/i.test(cells.text("captured") ?? "")) return "unpaid";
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
  if (cells.sheet.mapping.payment_status || cells.sheet.layout === "shopify") {
    return cells.complain("payment_status", {
      doubt: "is missing, so it is not known whether the order was paid",
    });
  }
  // In WooCommerce's exports it is the payment that is pending.
  const unclear = keyword(cells.text("status") ?? "") === "pending" && !cells.rows[0].packed.length;
  return unclear ? readPending(cells) : (byStatus ?? "paid");
}

function readPending(cells: OrderCells): Payment {
  const { pending } = cells.sheet.options;
  if (pending) return pending;
  cells.assume(
    "status",
    "pending",
    "could be the payment or the parcel. Set pending=paid or pending=unpaid",
    {
      about: "money",
      text: 'The imported file calls this order "Pending", and does not say whether it was paid.',
    },
  );
  return "paid";
}

function readStatedPaid(cells: OrderCells, sums: Sums): bigint | undefined {
  if (!cells.rows.some((row) => row.cells.paid)) return undefined;
  if (totalField(cells) === "paid") return sums.totalMinor;
  return sumOfRowTotals(cells, "paid", sums.lines) ?? cells.minor("paid");
}

/** "Paid" means paid in full, whatever the balance says. A negative one is owed by the shop. */
function readOwed(cells: OrderCells, payment: Payment | undefined): bigint {
  if (payment === "part_paid") {
    const doubt = "does not say how much of this partly paid order is still owed";
    return cells.minor("outstanding") || (cells.complain("outstanding", { doubt }) ?? 0n);
  }
  if (payment !== "part_refunded" || toFigure(cells.text("outstanding") ?? "")?.negative !== false)
    return 0n;
  return cells.minor("outstanding") ?? 0n;
}

export interface Paid {
  paidMinor: bigint;
  refundedMinor: bigint;
  /** One for each line, where the file says which items were refunded. */
  refundedParts?: bigint[];
}

/** A total is only what was asked for. What can be refunded is what arrived. */
export function readPaid(cells: OrderCells, sums: Sums): Paid {
  const { mapping } = cells.sheet;
  const { totalMinor } = sums;
  const statedMinor = readStatedPaid(cells, sums);
  const needed = mapping.paid ? "paid" : "total";
  const given = cells.rows.some((row) => row.cells[needed]);
  const payment = totalMinor === 0n && given ? "unpaid" : readPayment(cells, Boolean(mapping.paid));
  if (payment === "unpaid") return { paidMinor: 0n, refundedMinor: 0n };
  if (!given) cells.complain(needed, { doubt: "is missing" });
  const refunded = readRefunded(cells, sums);
  if (payment === "part_refunded" && refunded.minor === undefined)
    cells.complain("refunded", { doubt: "is needed for a partly refunded order" });
  const refundedMinor = refunded.minor ?? 0n;
  // Whatever the balance says, what went back had arrived.
  const leastMinor = refundedMinor <= totalMinor ? refundedMinor : 0n;
  const paidMinor = statedMinor ?? max(leastMinor, totalMinor - readOwed(cells, payment));
  return {
    paidMinor,
    refundedMinor: max(refundedMinor, payment === "refunded" ? paidMinor : 0n),
    refundedParts: refunded.parts,
  };
}
