import { sameAddress } from "@/lib/access/customer-address";
import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DESK } from "@/lib/domain/actor";
import { keepIdentities } from "@/lib/domain/line-identity";
import { formatAmount } from "@/lib/domain/money";
import { withDeskState, withReturn } from "@/lib/domain/order-versions";
import type { OutsideRefund } from "@/lib/domain/outside-refunds";
import type { IncomingOrder } from "@/lib/orders/order-input";
import { dropOrderLinks } from "@/lib/orders/order-links";
import { type OrderToStore, toJson, writeOrders } from "@/lib/orders/write-orders";
import { goodsCameBack } from "@/lib/threads/case-news";
import {
  type Compared,
  compareOrders,
  type OrderSource,
  type Recorded,
  type Stored,
  shopFigureMinor,
} from "./compare-orders";
import { followFall } from "./failed-payouts/sheet-total";
import { matchRefunds, riseInFigure } from "./outside-refunds";
import { reviseOrder } from "./revise-order";

const FIGURE_KEPT =
  "Some orders show less refunded than they did before. The higher figure is kept; a manager can correct it on the order's page.";

interface Version {
  order: OrderToStore;
  stored?: Stored;
  rise: OutsideRefund | null;
}

/** What was refunded in one currency says nothing in another. */
function changesCurrency({ currency }: IncomingOrder, stored?: Stored): boolean {
  return stored !== undefined && stored.order.currency !== currency;
}

/** The shop's new version, with the desk's own facts laid over it. */
function versionOf(
  { incoming, fingerprint, stored }: Compared,
  source: OrderSource,
  now: Date,
): Version {
  const { rows = [], refunds = [] } = changesCurrency(incoming, stored) ? {} : (stored ?? {});
  const statedMinor = incoming.refundedElsewhereMinor;
  const rise = riseInFigure(
    statedMinor,
    source.from === "sheet" ? "sheet" : "shop",
    { rows, refunds },
    now,
  );
  if (!stored) return { order: { ...incoming, fingerprint, shopState: null }, rise };
  if (statedMinor > 0n && statedMinor < shopFigureMinor(stored)) source.warn?.(FIGURE_KEPT);
  const { provider, paymentReference } = stored.order;
  const namesNoPayment =
    source.from === "sheet" && incoming.paymentReference === null && provider !== "manual";
  const order = {
    ...withDeskState(incoming, stored.order),
    ...(namesNoPayment && { provider, paymentReference }),
    fingerprint,
    sourceAt: incoming.sourceAt ?? stored.order.sourceAt,
    refundedElsewhereMinor: matchRefunds(rise ? [...rows, rise] : rows, refunds).elsewhereMinor,
  };
  return { order: stored.returnedAt ? withReturn(order, stored.returnedAt) : order, stored, rise };
}

/** The log is never erased, so it says that an owner or a reference changed, but not to what. */
async function auditChanges(
  tx: Tx,
  order: IncomingOrder,
  stored: Stored,
  source: OrderSource,
  at: Date,
): Promise<void> {
  const { order: before, customer } = stored;
  const paid = [before, order].map(
    (one) => `${formatAmount(one.paidMinor, one.currency)} ${one.currency}`,
  );
  const detail = {
    ...(paid[0] !== paid[1] && { paid: paid.join(" to ") }),
    ...(before.provider !== order.provider && {
      provider: `${before.provider} to ${order.provider}`,
    }),
    ...(before.paymentReference !== order.paymentReference && { payment_reference: "changed" }),
    ...(!sameAddress(customer.email, order.customer.email) && {
      former_customer_id: before.customerId,
    }),
  };
  if (Object.keys(detail).length === 0) return;
  await audit(tx, {
    at,
    actor: source.actor ?? DESK,
    action: "order.changed",
    subjectId: order.id,
    detail,
  });
}

async function storeWithRefunds(
  desk: Desk,
  tx: Tx,
  order: OrderToStore,
  before: Stored["order"],
): Promise<void> {
  const claims = await tx.claim.findMany({
    where: { orderId: order.id },
    select: { lineId: true },
  });
  const lines = keepIdentities(
    before.lines,
    order.lines,
    claims.map(({ lineId }) => lineId),
  );
  await reviseOrder(desk, tx, before, {
    order: { ...before, ...order, lines },
    store: () => writeOrders(tx, [{ ...order, lines }], desk.clock.now()),
  });
  if (order.returnedAt) await goodsCameBack(tx, order.id, desk.clock.now());
}

async function storeVersions(
  desk: Desk,
  tx: Tx,
  versions: Version[],
  source: OrderSource,
): Promise<void> {
  const now = desk.clock.now();
  for (const { order } of versions.filter((one) => changesCurrency(one.order, one.stored)))
    await tx.outsideRefund.deleteMany({ where: { orderId: order.id } });
  const rises = versions.flatMap(({ order, rise }) => (rise ? { ...rise, orderId: order.id } : []));
  if (rises.length > 0)
    await tx.$executeRaw`
      INSERT INTO "OutsideRefund"
      SELECT * FROM jsonb_populate_recordset(NULL::"OutsideRefund", ${toJson(rises)}::jsonb)
      ON CONFLICT DO NOTHING`;
  const plain: OrderToStore[] = [];
  for (const { order, stored } of versions) {
    if (stored) await auditChanges(tx, order, stored, source, now);
    // The links were made on the word of the former owner.
    if (stored && !sameAddress(stored.customer.email, order.customer.email))
      await dropOrderLinks(tx, { orderId: order.id }, source.actor ?? DESK, now);
    if (stored?.refunds.length) await storeWithRefunds(desk, tx, order, stored.order);
    else plain.push(order);
  }
  await writeOrders(tx, plain, now);
}

/**
 * Stores orders with distinct ids, and answers for each in turn. The desk's own facts are kept, and
 * its refunds are checked against the shop's new ones.
 */
export async function storeOrders(
  desk: Desk,
  tx: Tx,
  orders: IncomingOrder[],
  source: OrderSource,
): Promise<Recorded[]> {
  const ids = JSON.stringify(orders.map(({ id }) => id));
  const prints = await tx.$queryRaw<{ id: string; fingerprint: string }[]>`
      SELECT id, fingerprint FROM "Order"
      WHERE id = ANY(ARRAY(SELECT jsonb_array_elements_text(${ids}::jsonb))) ORDER BY id
      FOR NO KEY UPDATE`;
  const now = desk.clock.now();
  // Further statements, so that they see any refund that committed while the locks were awaited.
  const compared = await compareOrders(tx, orders, prints, {
    ...source,
    connectedTo: desk.shop?.label,
    now,
  });
  const taken = compared.filter(
    ({ outcome }) => outcome.ok && ["created", "updated"].includes(outcome.value),
  );
  for (const { incoming, stored } of source.from === "sheet" ? taken : [])
    if (stored)
      stored.rows = await followFall(tx, incoming.id, incoming.refundedElsewhereMinor, stored);
  const versions = taken.map((one) => versionOf(one, source, now));
  await storeVersions(desk, tx, versions, source);
  return compared.map(({ outcome }) => outcome);
}

export function recordOrders(
  desk: Desk,
  orders: IncomingOrder[],
  source: OrderSource = {},
): Promise<Recorded[]> {
  return desk.db.$transaction((tx) => storeOrders(desk, tx, orders, source));
}

export async function recordOrder(
  desk: Desk,
  order: IncomingOrder,
  source?: OrderSource,
): Promise<Recorded> {
  const [recorded] = await recordOrders(desk, [order], source);
  return recorded as Recorded;
}
