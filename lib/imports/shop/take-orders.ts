import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { sumAmounts } from "@/lib/domain/decimal";
import { isOlder } from "@/lib/domain/order-versions";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { type IncomingOrder, parseOrder } from "@/lib/orders/order-input";
import { lockOrder } from "@/lib/orders/stored-order";
import { toJson } from "@/lib/orders/write-orders";
import type { Payment } from "@/lib/providers/payouts";
import type { ReadableOrder, ShopConnection, ShopOrder } from "@/lib/providers/shop";
import { recordChargeback } from "@/lib/refunds/payouts/chargebacks";
import { recordOutsideRefunds } from "@/lib/refunds/payouts/outside-refunds";
import { nudgeOwn } from "@/lib/refunds/payouts/watch-record";
import { storeOrders } from "@/lib/refunds/record-orders";
import { Notes, type ReadOrder } from "../entry";
import { settleShopifyIds } from "../shopify-ids";

interface ShopVersion {
  theirs: ReadableOrder;
  order: IncomingOrder;
}

interface Skip {
  theirs: ShopOrder;
  why: string;
}

function toVersion(shop: ShopConnection, theirs: ShopOrder): Result<ShopVersion> {
  if ("unreadable" in theirs) return refuse("invalid", "unreadable", theirs.unreadable);
  const parsed = parseOrder(theirs.facts);
  if (!parsed.ok) return parsed;
  const { isPaidByHand, reference, refundedMinor } = theirs;
  const order: IncomingOrder = {
    ...parsed.value,
    lines: parsed.value.lines.map((line) => ({
      ...line,
      refundedMinor: refundedMinor.get(line.id),
    })),
    provider: isPaidByHand ? "manual" : shop.payouts.name,
    paymentReference: isPaidByHand ? null : reference,
  };
  return ok({ theirs, order });
}

/** An order that came in an export keeps the id that it has, and with it its refunds. */
async function underKnownIds(desk: Desk, versions: ShopVersion[]): Promise<ShopVersion[]> {
  const entries = versions.map(
    ({ theirs, order }, row): ReadOrder => ({
      row,
      order,
      notes: new Notes(),
      shopify: { id: theirs.reference.replace(/^.*\//, ""), sharesName: false },
    }),
  );
  const settled = await settleShopifyIds(desk.db, entries, { save: true });
  return versions.flatMap(({ theirs }, row) => {
    const entry = settled[row];
    return entry && "order" in entry ? { theirs, order: entry.order } : [];
  });
}

function hasRefunds({ refunds, unlistedMinor }: Payment): boolean {
  return refunds.length > 0 || unlistedMinor > 0n;
}

/** Returns whether the desk has the order, in the same currency. */
async function countRefunds(desk: Desk, tx: Tx, { theirs, order }: ShopVersion): Promise<boolean> {
  const stored = await lockOrder(tx, order.id);
  if (stored?.currency !== order.currency) return false;
  if (!isOlder(order, stored, desk.clock.now()))
    await recordOutsideRefunds(desk, tx, stored, theirs.payment);
  return true;
}

/** An order that is new here has no refunds of the desk's to weigh, so all go in at once. */
async function countRefundsOfNew(desk: Desk, tx: Tx, versions: ShopVersion[]): Promise<void> {
  const isPlain = ({ theirs: { payment } }: ShopVersion): boolean =>
    payment.unlistedMinor === 0n && payment.refunds.every(({ refundId }) => !refundId);
  for (const version of versions.filter((one) => !isPlain(one)))
    await countRefunds(desk, tx, version);
  const plain = versions.filter(isPlain).map(({ theirs, order }) => {
    const live = theirs.payment.refunds.filter(({ status }) => status !== "failed");
    return { id: order.id, live, totalMinor: sumAmounts(live) };
  });
  if (plain.length === 0) return;
  const seenAt = desk.clock.now();
  await tx.outsideRefund.createMany({
    data: plain.flatMap(({ id: orderId, live }) =>
      live.map(({ id, amountMinor }) => ({ id, orderId, amountMinor, seenAt })),
    ),
    skipDuplicates: true,
  });
  const totals = toJson(plain.map(({ id, totalMinor }) => ({ id, totalMinor })));
  await tx.$executeRaw`
    UPDATE "Order" o SET "refundedElsewhereMinor" = given."totalMinor"
    FROM jsonb_to_recordset(${totals}::jsonb) AS given(id text, "totalMinor" bigint)
    WHERE o.id = given.id`;
}

/** A payout's own look at the payment may have found a dispute, which has since been won. */
async function endDisputes(desk: Desk, tx: Tx, versions: ShopVersion[]): Promise<void> {
  const ids = toJson(versions.flatMap(({ order }) => (order.disputed ? [] : order.id)));
  const ended = await tx.$queryRaw<{ orderId: string }[]>`SELECT "orderId" FROM "Chargeback"
    WHERE "orderId" = ANY(ARRAY(SELECT jsonb_array_elements_text(${ids}::jsonb)))`;
  for (const { theirs, order } of versions) {
    const stored =
      ended.some(({ orderId }) => orderId === order.id) && (await lockOrder(tx, order.id));
    if (stored) await recordChargeback(desk, tx, stored, theirs.payment);
  }
}

async function markAsKept(tx: Tx, versions: ShopVersion[]): Promise<void> {
  const rows = versions.map(({ order, theirs: { reference, shopPaid } }) => ({
    id: order.id,
    reference,
    paid: shopPaid,
  }));
  await tx.$executeRaw`
    UPDATE "Order" o SET "shopReference" = given.reference, "shopPaid" = given.paid
    FROM jsonb_to_recordset(${toJson(rows)}::jsonb) AS given(id text, reference text, paid jsonb)
    WHERE o.id = given.id
      AND (o."shopReference", o."shopPaid") IS DISTINCT FROM (given.reference, given.paid)`;
}

/** An order and its refunds commit together, so it is never seen with more left than it has. */
async function store(desk: Desk, tx: Tx, versions: ShopVersion[]): Promise<Skip[]> {
  // A new order has no row to lock, and a webhook and the poll may both bring it.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk shop orders'))`;
  const orders = versions.map(({ order }) => order);
  const locked = await tx.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Order"
    WHERE id = ANY(ARRAY(SELECT jsonb_array_elements_text(${toJson(orders.map(({ id }) => id))}::jsonb)))
    ORDER BY id FOR NO KEY UPDATE`;
  const known = new Set(locked.map(({ id }) => id));
  // Refunds come first: one that staff have just paid by hand in the shop is then known as paid,
  // and is not put up for approval again when the order's payment changes to the connection.
  const uncounted = new Set<ShopVersion>();
  for (const version of versions.filter(({ theirs }) => hasRefunds(theirs.payment)))
    if (!known.has(version.order.id) || !(await countRefunds(desk, tx, version)))
      uncounted.add(version);
  const outcomes = await storeOrders(desk, tx, orders, { from: "connection", changeOwners: true });
  const taken = versions.filter((_, n) => outcomes[n]?.ok && outcomes[n].value !== "older");
  await markAsKept(tx, taken);
  await endDisputes(desk, tx, taken);
  await countRefundsOfNew(
    desk,
    tx,
    taken.filter((version) => uncounted.has(version)),
  );
  return versions.flatMap(({ theirs }, n) => {
    const outcome = outcomes[n];
    const isSkip = outcome && !outcome.ok && outcome.code !== "customer_erased";
    return isSkip ? { theirs, why: outcome.message } : [];
  });
}

async function noteSkips(desk: Desk, tx: Tx, read: ShopOrder[], skips: Skip[]): Promise<void> {
  const references = toJson(read.map(({ reference }) => reference));
  await tx.$executeRaw`DELETE FROM "ShopSkip"
    WHERE reference = ANY(ARRAY(SELECT jsonb_array_elements_text(${references}::jsonb)))`;
  if (skips.length === 0) return;
  const at = desk.clock.now();
  await tx.shopSkip.createMany({
    data: skips.map(({ theirs: { reference, name }, why }) => ({
      reference,
      name,
      why: clip(why, 300),
      at,
    })),
    skipDuplicates: true,
  });
}

/** Stores what the shop has just said of some orders. An older version changes nothing. */
export async function takeShopOrders(
  desk: Desk,
  shop: ShopConnection,
  listed: ShopOrder[],
): Promise<void> {
  if (listed.length === 0) return;
  const read = [...new Map(listed.map((theirs) => [theirs.reference, theirs])).values()];
  const skips: Skip[] = [];
  const readable = read.flatMap((theirs) => {
    const version = toVersion(shop, theirs);
    if (!version.ok) skips.push({ theirs, why: version.message });
    return version.ok ? version.value : [];
  });
  const versions = await underKnownIds(desk, readable);
  await desk.db.$transaction(async (tx) =>
    noteSkips(desk, tx, read, [...skips, ...(await store(desk, tx, versions))]),
  );
  const refunds = versions.flatMap(({ theirs }) => theirs.payment.refunds);
  await nudgeOwn(
    desk,
    refunds.filter(({ refundId }) => refundId),
  );
}
