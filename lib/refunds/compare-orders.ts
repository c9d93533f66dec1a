import { sameAddress } from "@/lib/access/customer-address";
import type { Refund, Tx } from "@/lib/db/types";
import type { Actor } from "@/lib/domain/actor";
import { sumAmounts } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { isOlder, looksOlder } from "@/lib/domain/order-versions";
import type { OutsideRefund } from "@/lib/domain/outside-refunds";
import { SENT_STATUSES } from "@/lib/domain/refund-status";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import type { IncomingOrder } from "@/lib/orders/order-input";
import { toOrder } from "@/lib/orders/stored-order";
import { fingerprintOf } from "@/lib/orders/write-orders";

export type Recorded = Result<"created" | "updated" | "unchanged" | "older">;

export interface OrderSource {
  actor?: Actor;
  /** A sheet's refunded figure is the total of all refunds, the desk's own among them. */
  from?: "api" | "file" | "sheet" | "connection";
  /** While a shop is connected, nothing else may change the orders that came from it. */
  connectedTo?: string;
  /** Lets a file give an order to another customer. */
  changeOwners?: boolean;
  /** Takes a file's order that only looks older than the stored one. */
  acceptOlder?: boolean;
  warn?(text: string): void;
}

/** An order that the desk has, with the desk's own facts about it. */
export interface Stored {
  order: Order;
  formerPrints: string[];
  customer: { email: string; erasedAt: Date | null };
  refunds: Refund[];
  rows: OutsideRefund[];
  returnedAt: Date | undefined;
}

function byOrder<Row extends { orderId: string }>(rows: Row[]): Map<string, Row[]> {
  const groups = new Map<string, Row[]>();
  for (const row of rows) groups.set(row.orderId, [...(groups.get(row.orderId) ?? []), row]);
  return groups;
}

async function readStored(tx: Tx, ids: string[]): Promise<Map<string, Stored>> {
  if (ids.length === 0) return new Map();
  const orders = await tx.order.findMany({
    where: { id: { in: ids } },
    include: { customer: { select: { email: true, erasedAt: true } } },
  });
  const where = { orderId: { in: ids } };
  const refunds = byOrder(await tx.refund.findMany({ where, orderBy: { id: "asc" } }));
  const outside = byOrder(await tx.outsideRefund.findMany({ where }));
  const returns = byOrder(await tx.goodsReturn.findMany({ where }));
  return new Map(
    orders.map(({ customer, ...row }) => [
      row.id,
      {
        order: toOrder(row),
        formerPrints: row.formerPrints,
        customer,
        refunds: refunds.get(row.id) ?? [],
        rows: outside.get(row.id) ?? [],
        returnedAt: returns.get(row.id)?.[0]?.at,
      },
    ]),
  );
}

export function shopFigureMinor({ rows }: Pick<Stored, "rows">): bigint {
  return sumAmounts(rows.filter(({ source }) => source !== "provider"));
}

function whyNot(incoming: IncomingOrder, stored: Stored, source: OrderSource): Refusal | null {
  const { order, customer, refunds } = stored;
  if (customer.erasedAt)
    return refuse(
      "conflict",
      "customer_erased",
      `Order ${order.id} belongs to a customer who was erased, and is kept as it is.`,
    );
  const changesOwner = !sameAddress(incoming.customer.email, customer.email);
  if (refunds.length > 0 && (changesOwner || incoming.currency !== order.currency))
    return refuse(
      "conflict",
      "order_has_refunds",
      `Order ${order.id} has refunds, so its currency and its customer's email cannot change.`,
    );
  if (changesOwner && (source.from ?? "api") !== "api" && !source.changeOwners)
    return refuse(
      "conflict",
      "other_owner",
      `Order ${order.id} belongs to another customer. If its owner has changed, set change_owners.`,
    );
  const sent = refunds.filter(({ status, apart }) => !apart && SENT_STATUSES.includes(status));
  const sentMinor = sumAmounts(sent);
  if (incoming.paidMinor >= sentMinor) return null;
  return refuse(
    "conflict",
    "paid_below_refunds",
    `paid: is below the ${displayMinor(sentMinor, order.currency)} that the desk has already refunded on order ${order.id}.`,
  );
}

function compare(
  incoming: IncomingOrder,
  stored: Stored,
  source: OrderSource,
  now: Date,
): Recorded {
  const { from = "api", connectedTo } = source;
  const isFile = from === "file" || from === "sheet";
  if (connectedTo && stored.order.shopReference && from !== "connection")
    return isFile
      ? ok("older")
      : refuse(
          "conflict",
          "kept_by_shop",
          `Order ${stored.order.id} comes from ${connectedTo}, so change it there.`,
        );
  // A file has no order of arrival, so its age may have to be told from what it says.
  const mayGuess =
    isFile && !source.acceptOlder && sameAddress(incoming.customer.email, stored.customer.email);
  const cameBefore = stored.formerPrints.includes(fingerprintOf(incoming));
  const tellsOfRefund = incoming.refundedElsewhereMinor > shopFigureMinor(stored);
  const seemsOlder = cameBefore || (!tellsOfRefund && looksOlder(incoming, stored.order));
  const older = isOlder(incoming, stored.order, now) ?? (mayGuess && seemsOlder);
  return older ? ok("older") : (whyNot(incoming, stored, source) ?? ok("updated"));
}

export interface Compared {
  incoming: IncomingOrder;
  fingerprint: string;
  outcome: Recorded;
  /** Only for an order that differs from the stored one. */
  stored?: Stored;
}

/** What storing each order would come to, given the fingerprints of those that the desk has. */
export async function compareOrders(
  tx: Tx,
  orders: IncomingOrder[],
  prints: { id: string; fingerprint: string }[],
  source: OrderSource & { now: Date },
): Promise<Compared[]> {
  const known = new Map(prints.map(({ id, fingerprint }) => [id, fingerprint]));
  const printed = orders.map((incoming) => ({ incoming, fingerprint: fingerprintOf(incoming) }));
  const changed = printed.filter(
    ({ incoming, fingerprint }) => (known.get(incoming.id) ?? fingerprint) !== fingerprint,
  );
  const found = await readStored(
    tx,
    changed.map(({ incoming }) => incoming.id),
  );
  return printed.map(({ incoming, fingerprint }) => {
    const stored = found.get(incoming.id);
    const outcome = stored
      ? compare(incoming, stored, source, source.now)
      : ok(known.has(incoming.id) ? ("unchanged" as const) : ("created" as const));
    return { incoming, fingerprint, outcome, stored };
  });
}

/** The answers of `recordOrders`, with nothing written. */
export async function foreseeOrders(
  tx: Tx,
  orders: IncomingOrder[],
  source: OrderSource,
  now = new Date(),
): Promise<Recorded[]> {
  const prints = await tx.order.findMany({
    where: { id: { in: orders.map(({ id }) => id) } },
    select: { id: true, fingerprint: true },
  });
  return (await compareOrders(tx, orders, prints, { ...source, now })).map(
    ({ outcome }) => outcome,
  );
}
