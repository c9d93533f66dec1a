import { fingerprint } from "@/lib/db/fingerprint";
import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
import type { IncomingOrder } from "./order-input";

function toJson(rows: object[]): string {
  return JSON.stringify(rows, (_key, value) =>
    typeof value === "bigint" ? value.toString() : value,
  );
}

async function writeCustomers(tx: Tx, orders: IncomingOrder[], now: Date): Promise<void> {
  const names = new Map<string, string | null>();
  for (const { customer } of orders)
    names.set(customer.email, customer.name ?? names.get(customer.email) ?? null);
  const rows = [...names].map(([email, name]) => ({ id: newId("cus"), email, name }));
  await tx.$executeRaw`
    INSERT INTO "Customer" (id, email, name, "createdAt")
    SELECT id, email, name, ${now}::timestamp
    FROM jsonb_to_recordset(${toJson(rows)}::jsonb) AS given(id text, email text, name text)
    ORDER BY email
    ON CONFLICT (email) DO UPDATE SET name = excluded.name
    WHERE excluded.name <> coalesce("Customer".name, '')`;
}

/**
 * Inserts or replaces orders with distinct ids, in two statements whatever their number.
 * It knows nothing of refunds: call it through `recordOrders` in lib/refunds.
 */
export async function writeOrders(tx: Tx, orders: IncomingOrder[], now: Date): Promise<void> {
  if (orders.length === 0) return;
  await writeCustomers(tx, orders, now);
  const rows = orders.map((order) => ({
    ...order,
    customer: undefined,
    email: order.customer.email,
    fingerprint: fingerprint(order),
  }));
  await tx.$executeRaw`
    INSERT INTO "Order" (id, "customerId", currency, status, "placedAt", "promisedAt",
      "deliveredAt", "returnedAt", "startsAt",
      lines, "shippingMinor", "taxMinor", "discountMinor", "paidMinor", "refundedElsewhereMinor", provider, "paymentReference",
      incidents, notes, fingerprint, "updatedAt")
    SELECT o.id, (SELECT id FROM "Customer" WHERE email = given->>'email'), o.currency, o.status,
      o."placedAt", o."promisedAt",
      o."deliveredAt", o."returnedAt", o."startsAt", o.lines, o."shippingMinor", o."taxMinor", o."discountMinor", o."paidMinor",
      o."refundedElsewhereMinor", o.provider, o."paymentReference", o.incidents, o.notes, o.fingerprint, ${now}::timestamp
    FROM jsonb_array_elements(${toJson(rows)}::jsonb) AS given,
      jsonb_populate_record(NULL::"Order", given) AS o
    ORDER BY o.id
    ON CONFLICT (id) DO UPDATE
    SET "customerId" = excluded."customerId", currency = excluded.currency,
      status = excluded.status,
      "placedAt" = excluded."placedAt", "promisedAt" = excluded."promisedAt", "deliveredAt" = excluded."deliveredAt",
      "returnedAt" = excluded."returnedAt", "startsAt" = excluded."startsAt", lines = excluded.lines,
      "shippingMinor" = excluded."shippingMinor", "taxMinor" = excluded."taxMinor", "discountMinor" = excluded."discountMinor",
      "paidMinor" = excluded."paidMinor",
      "refundedElsewhereMinor" = greatest("Order"."refundedElsewhereMinor", excluded."refundedElsewhereMinor"),
      provider = excluded.provider, "paymentReference" = excluded."paymentReference", incidents = excluded.incidents,
      notes = excluded.notes, fingerprint = excluded.fingerprint, "updatedAt" = excluded."updatedAt"`;
}
