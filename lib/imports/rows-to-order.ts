import { email } from "@/lib/domain/input/fields";
import { formatAmount } from "@/lib/domain/money";
import { SHOP_PROVIDERS } from "@/lib/domain/payment-providers";
import { clip } from "@/lib/domain/words";
import { keyword, saysNo } from "./cell-text";
import type { Entry, Skip } from "./entry";
import type { Field } from "./fields";
import { OrderCells, type Sheet } from "./order-cells";
import { readPaid } from "./order-paid";
import { isOnlyDispatched, readStatus } from "./order-status";
import { readShippingDiscount, readSums } from "./order-sums";
import { parseDroppingExtras } from "./parse-extras";
import type { Row } from "./rows";
import { noteUnread } from "./unread";

const FIELDS_BY_KEY: Record<string, Field> = {
  "customer.locale": "customer_locale",
  "lines.tax": "line_tax",
  "lines.discount": "line_discount",
  "lines.refunded": "line_refunded",
  "lines.sku": "sku",
  tracking: "tracking_number",
};
const SETTLED_DISPUTE = /^(0|won|warning_closed)$/;

function readProvider(cells: OrderCells): string {
  if (cells.sheet.layout === "stripe" && /^(ch|py|pi)_/.test(cells.text("reference") ?? ""))
    return "stripe";
  return SHOP_PROVIDERS.find((name) => name === keyword(cells.text("provider") ?? "")) ?? "manual";
}

function readTracking({ rows }: OrderCells): object[] | undefined {
  const parcels = new Map(rows.map(({ cells }) => [cells.tracking_number ?? "", cells.carrier]));
  const known = [...parcels].filter(([number]) => !saysNo(number));
  return known.length > 0 ? known.map(([number, carrier]) => ({ number, carrier })) : undefined;
}

function readDisputed(cells: OrderCells): boolean | undefined {
  const cell = cells.text("disputed");
  return cell ? !saysNo(cell) && !SETTLED_DISPUTE.test(keyword(cell)) : undefined;
}

function noteOthers({ rows, sheet, notes }: OrderCells): void {
  for (const { others } of rows)
    for (const [name, cell] of others) noteUnread(notes, { name, cell }, sheet.options.ignore);
  for (const name of sheet.otherSheets)
    noteUnread(notes, { name, cell: "more rows" }, sheet.options.ignore);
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
  const sums = readSums(cells);
  const { paidMinor, refundedMinor, refundedParts } = readPaid(cells, sums);
  const amount = (minor: bigint | undefined): string | undefined =>
    minor === undefined ? undefined : formatAmount(minor, cells.currency);
  const status = readStatus(cells);
  const updatedAt = cells.date("updated_at");
  const input = {
    id,
    customer: {
      email: address,
      name: cells.text("customer_name"),
      locale: cells.text("customer_locale"),
    },
    currency: cells.currency,
    status,
    dispatch_only: (status === "delivered" && isOnlyDispatched(cells)) || undefined,
    shipped_at: cells.date("shipped_at"),
    // A day cannot say which of its versions this is.
    updated_at: updatedAt?.includes("T") ? updatedAt : undefined,
    placed_at: cells.date("placed_at"),
    promised_at: cells.date("promised_at"),
    delivered_at: cells.date("delivered_at"),
    returned_at: cells.date("returned_at"),
    starts_at: cells.date("starts_at"),
    lines: sums.lines.map((line, index) => ({
      id: line.id,
      name: line.name,
      sku: line.row.cells.sku,
      quantity: line.quantity,
      unit: line.unit,
      unit_price: amount(line.unitPriceMinor),
      tax: amount(line.taxMinor),
      discount: amount(line.discountMinor || undefined),
      refunded: amount(refundedParts?.[index] || undefined),
    })),
    shipping: amount(sums.shippingMinor),
    shipping_tax: amount(cells.minor("shipping_tax")),
    shipping_discount: amount(readShippingDiscount(cells, sums)),
    tax: amount(sums.taxMinor),
    tax_included: sums.taxIncluded || undefined,
    discount: amount(sums.discountMinor),
    paid: amount(paidMinor),
    refunded_elsewhere: amount(refundedMinor),
    payment: {
      provider: readProvider(cells),
      reference: cells.text("reference"),
    },
    notes: cells.text("notes"),
    tracking: readTracking(cells),
    country: cells.text("country"),
    postcode: cells.text("postcode"),
    disputed: readDisputed(cells),
  };
  const problem = mainProblem(cells.problems);
  if (problem) return problem;
  noteOthers(cells);
  const order = parseDroppingExtras(input, cells.notes, {
    nameOf: (key) => sheet.mapping[FIELDS_BY_KEY[key] ?? (key as Field)] ?? key,
    ignored: sheet.options.ignore,
  });
  if (!order.ok) return { row, order_id: clip(id, 200), message: order.message };
  return { row, order: order.value, notes: cells.notes };
}
