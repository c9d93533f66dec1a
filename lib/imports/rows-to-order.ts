import { max, sum } from "@/lib/domain/decimal";
import { email } from "@/lib/domain/input/fields";
import { allocate, formatAmount } from "@/lib/domain/money";
import { SHOP_PROVIDERS } from "@/lib/domain/payment-providers";
import { clip } from "@/lib/domain/words";
import { type IncomingOrder, parseOrder } from "@/lib/orders/order-input";
import type { Row } from "./csv-table";
import type { Entry, Skip } from "./entry";
import { OrderCells, type Sheet } from "./order-cells";
import { listMinor, readGoods, type SheetLine } from "./order-lines";
import { readPaid, readStatus } from "./order-state";
import { keyword } from "./reading";

/** An item's own discount lowers its refund, not that of the others. */
function withLineDiscounts(order: IncomingOrder, lines: SheetLine[]): IncomingOrder {
  if (lines.every((line) => line.discountMinor === 0n)) return order;
  const shares = allocate(
    sum(order.lines.map((line) => line.shareMinor)),
    lines.map((line) => max(0n, listMinor(line) - line.discountMinor)),
  );
  return {
    ...order,
    lines: order.lines.map((line, index) => ({ ...line, shareMinor: shares[index] ?? 0n })),
  };
}

/**
 * A fault comes first, as no answer would save the order. Otherwise every open question is named at
 * once.
 */
function mainProblem(problems: Skip[]): Skip | undefined {
  const fault = problems.find(({ option }) => !option);
  const questions = problems.filter(
    ({ option }, index) => problems.findIndex((other) => other.option === option) === index,
  );
  return (
    fault ??
    (questions[0] && {
      ...questions[0],
      message: questions.map(({ message }) => message).join(" "),
    })
  );
}

export function rowsToOrder(rows: [Row, ...Row[]], sheet: Sheet): Entry {
  const cells = new OrderCells(rows, sheet);
  const [
    {
      number: row,
      cells: { id = "" },
    },
  ] = rows;
  if (/^\d[.,]\d+E\+\d+$/i.test(id))
    cells.complain("id", {
      doubt: "was rounded by a spreadsheet. Import the file as it was exported",
    });
  const address = cells.text("email");
  if (!email.safeParse(address).success) {
    cells.complain("email", {
      doubt: address ? "is not an email address" : "is missing, and customers sign in with it",
    });
  }
  const { totalMinor, paidMinor, refundedMinor } = readPaid(cells);
  const { lines, shippingMinor, taxMinor, discountMinor } = readGoods(cells, totalMinor);
  const amount = (minor: bigint): string => formatAmount(minor, cells.currency);
  const input = {
    id,
    customer: { email: address, name: cells.text("customer_name") },
    currency: cells.currency,
    status: readStatus(cells),
    placed_at: cells.date("placed_at"),
    promised_at: cells.date("promised_at"),
    delivered_at: cells.date("delivered_at"),
    returned_at: cells.date("returned_at"),
    starts_at: cells.date("starts_at"),
    lines: lines.map((line) => ({ ...line, unit_price: amount(line.unitPriceMinor) })),
    shipping: amount(shippingMinor),
    tax: amount(taxMinor),
    discount: amount(discountMinor),
    paid: amount(paidMinor),
    refunded_elsewhere: amount(refundedMinor),
    payment: {
      provider:
        SHOP_PROVIDERS.find((name) => name === keyword(cells.text("provider") ?? "")) ?? "manual",
      reference: cells.text("reference"),
    },
    notes: cells.text("notes"),
  };
  const problem = mainProblem(cells.problems);
  if (problem) return problem;
  const order = parseOrder(input);
  if (!order.ok) return { row, order_id: clip(id, 200), message: order.message };
  return { row, order: withLineDiscounts(order.value, lines), zoneless: cells.zoneless };
}
