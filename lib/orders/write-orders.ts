import { fingerprint } from "@/lib/db/fingerprint";
import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
import { ORDER_DATES, type Order } from "@/lib/domain/order";
import { withAddressesOnRecord } from "./customers";
import type { IncomingOrder } from "./order-input";

export function toJson(rows: unknown): string {
  return JSON.stringify(rows, (_key, value) =>
    typeof value === "bigint" ? value.toString() : value,
  );
}

async function writeCustomers(tx: Tx, orders: IncomingOrder[], now: Date): Promise<void> {
  const latest = new Map<string, IncomingOrder["customer"]>();
  for (const { customer } of orders) {
    const { email, name, locale } = customer;
    const last = latest.get(email);
    latest.set(email, { email, name: name ?? last?.name ?? null, locale: locale ?? last?.locale });
  }
  const rows = [...latest.values()].map((customer) => ({ id: newId("cus"), ...customer }));
  await tx.$executeRaw`
    INSERT INTO "Customer" AS known (id, email, name, locale, "createdAt")
    SELECT id, email, name, locale, ${now}::timestamp
    FROM jsonb_to_recordset(${toJson(rows)}::jsonb)
      AS given(id text, email text, name text, locale text)
    ORDER BY email
    ON CONFLICT (email) DO UPDATE
    SET name = coalesce(excluded.name, known.name), locale = coalesce(excluded.locale, known.locale)
    WHERE excluded.name <> coalesce(known.name, '')
      OR excluded.locale <> coalesce(known.locale, '')`;
}

const COLUMNS = [
  ...["currency", "status", ...ORDER_DATES, "lines", "shippingMinor", "taxMinor", "discountMinor"],
  ...["shippingTaxMinor", "shippingDiscountMinor", "taxIncluded", "paidMinor", "provider"],
  ...["refundedElsewhereMinor", "paymentReference", "incidents", "notes", "tracking", "country"],
  ...["postcode", "disputed", "known", "sourceAt", "shopState", "fingerprint"],
];

const listed = (write: (column: string) => string): string =>
  COLUMNS.map((column) => write(`"${column}"`)).join(", ");

const UPSERT = `
  INSERT INTO "Order" (id, "customerId", "updatedAt", ${listed((column) => column)})
  SELECT o.id, (SELECT id FROM "Customer" WHERE email = given->'customer'->>'email'),
    $2::timestamp, ${listed((column) => `o.${column}`)}
  FROM jsonb_array_elements($1::jsonb) AS given, jsonb_populate_record(NULL::"Order", given) AS o
  ORDER BY o.id
  ON CONFLICT (id) DO UPDATE
  SET "customerId" = excluded."customerId", "updatedAt" = excluded."updatedAt",
    "formerPrints" = ("Order".fingerprint || "Order"."formerPrints")[1:20],
    ${listed((column) => `${column} = excluded.${column}`)}
  -- Two versions of a new order can arrive at once, with no row yet to lock.
  WHERE (excluded."sourceAt" < "Order"."sourceAt"
    AND "Order"."sourceAt" <= $2::timestamp + interval '1 day') IS NOT TRUE`;

const SELDOM_GIVEN = [
  ...["shippedAt", "shippingTaxMinor", "shippingDiscountMinor", "taxIncluded", "tracking"],
  ...["country", "postcode", "disputed", "known", "sourceAt"],
];
const BLANKS = ["null", "false", "[]", "{}"];

/** Blank extras are left out, so that an order has the same print in every release. */
export function fingerprintOf(order: IncomingOrder): string {
  const given = Object.entries(order).filter(
    ([key, value]) => !SELDOM_GIVEN.includes(key) || !BLANKS.includes(toJson(value)),
  );
  return fingerprint(Object.fromEntries(given));
}

export type OrderToStore = IncomingOrder & Pick<Order, "shopState"> & { fingerprint: string };

/**
 * Inserts or replaces orders with distinct ids, in two statements whatever their number.
 * It knows nothing of refunds: call it through `recordOrders` in lib/refunds.
 */
export async function writeOrders(tx: Tx, given: OrderToStore[], now: Date): Promise<void> {
  if (given.length === 0) return;
  const orders = await withAddressesOnRecord(tx, given);
  await writeCustomers(tx, orders, now);
  await tx.$executeRawUnsafe(UPSERT, toJson(orders), now);
}
