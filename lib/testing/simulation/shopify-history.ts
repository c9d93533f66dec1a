import type { LedgerEntry, Order, OrderChange, Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK } from "@/lib/domain/actor";
import { HOUR_MS, MINUTE_MS } from "@/lib/domain/clock";
import { sum } from "@/lib/domain/decimal";
import { must } from "@/lib/domain/result";
import { syncOrders } from "@/lib/imports/shop/sync-orders";
import type { ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { type StoreOrder, type StoreRefund, stands, totalOf } from "@/lib/testing/shopify/store";
import { customerCancels } from "./change-moves";
import { type Outcome, play } from "./history";
import { everyApprovalEnds, wasApproved } from "./invariants";
import { customerAsks, dayPasses, staffApprove } from "./moves";
import { giveGoodwill } from "./shop-moves";
import { openStore, POLLS, shopifyMoves } from "./shopify-moves";
import { createWorld, setPayouts, startTask, type World } from "./world";

const STORM_MOVES = 70;
const MOST_STEPS_PER_MOVE = 14;
const CALM_ROUNDS = 7;

interface Books {
  refunds: (Refund & { ledger: LedgerEntry[] })[];
  orders: Order[];
  changes: OrderChange[];
  failuresShown: string[];
  /** The order changes that staff have been asked to make. */
  withStaff: string[];
}

async function storm(world: World, shopify: ShopifyStandIn): Promise<void> {
  const { random, desk } = world;
  const { fault } = shopify;
  shopify.fault = () => undefined;
  await play(world, [() => startTask(world, "first sync", syncOrders)]);
  shopify.fault = fault;
  must(await updateSettings(desk, DESK, { changes: { restore_minutes: random.below(2) } }));
  await play(world, [customerCancels, customerAsks, customerAsks, giveGoodwill]);
  await play(world, [staffApprove, staffApprove, staffApprove]);
  const all = shopifyMoves(shopify);
  const moves = Array.from({ length: STORM_MOVES }, () => random.pick(all));
  if (random.chance(35)) moves[10 + random.below(STORM_MOVES - 10)] = dayPasses;
  await play(world, moves, MOST_STEPS_PER_MOVE);
}

/** The faults stop, and only the polling goes on. */
async function calm(world: World, shopify: ShopifyStandIn): Promise<void> {
  const { desk, random, scheduler, story } = world;
  story.push("the faults stop");
  shopify.fault = () => undefined;
  await setPayouts(desk, { paused: false, daily_cap: null });
  for (let round = 0; round < CALM_ROUNDS; round++) {
    desk.clock.advance(round === 4 ? 49 * HOUR_MS : 20 * MINUTE_MS);
    for (const poll of POLLS) {
      startTask(world, "poll", poll);
      await scheduler.run();
    }
    // After one round, so that a desk which has let go of a refund has had its chance to repay it.
    for (const finish of shopify.unfinished.splice(0)) finish();
    for (const order of shopify.orders.values())
      for (const part of order.refunds.flatMap(({ transactions }) => transactions))
        if (part.status === "PENDING")
          shopify.settle(order, [part], random.chance(70) ? "SUCCESS" : "FAILURE");
  }
}

async function readBooks({ db }: Desk): Promise<Books> {
  const tasks = await db.task.findMany({ where: { closedAt: null } });
  const subjectsOf = (kind: string): string[] =>
    tasks.filter((task) => task.kind === kind).map(({ subjectId }) => subjectId);
  return {
    refunds: await db.refund.findMany({ include: { ledger: true } }),
    orders: await db.order.findMany(),
    changes: await db.orderChange.findMany(),
    failuresShown: subjectsOf("failed_payout"),
    withStaff: subjectsOf("order_change"),
  };
}

const deskIdOf = ({ note }: StoreRefund): string | undefined => note?.split(" ").at(-1);
const receivedOf = (refunds: StoreRefund[]): bigint =>
  BigInt(totalOf(refunds.flatMap(({ transactions }) => transactions).filter(stands)));

/** Each is judged by the store's own records. */
function promises(world: World, shopify: ShopifyStandIn, books: Books): Record<string, boolean> {
  const { refunds, orders, changes, withStaff } = books;
  const theirs = (id: string): StoreOrder =>
    [...shopify.orders.values()].find(({ name }) => name === id) as StoreOrder;
  const sent = orders.flatMap(({ id }) => theirs(id).refunds.filter(deskIdOf));
  return {
    "nothing is paid twice": new Set(sent.map(deskIdOf)).size === sent.length,
    "nothing is paid unapproved": sent.every((one) =>
      wasApproved(world, deskIdOf(one) ?? "", totalOf(one.transactions)),
    ),
    "the ledger equals what customers received": refunds.every(
      ({ id, ledger }) =>
        sum(ledger.map(({ amountMinor }) => amountMinor)) ===
        receivedOf(sent.filter((one) => deskIdOf(one) === id)),
    ),
    "refunds made outside are counted exactly": orders.every(
      ({ id, refundedElsewhereMinor }) =>
        refundedElsewhereMinor === receivedOf(theirs(id).refunds.filter((one) => !deskIdOf(one))),
    ),
    "every approved refund ends paid or visibly failed": everyApprovalEnds(world, books),
    "each order ends as Shopify has it":
      orders.length === shopify.orders.size &&
      orders.every(({ id, status, disputed }) => {
        const { cancelledAt, parcels, disputes } = theirs(id);
        const isPlaced = !cancelledAt && parcels.length === 0;
        return (
          (status === "cancelled") === Boolean(cancelledAt) &&
          (status === "placed") === isPlaced &&
          disputed === disputes.length > 0
        );
      }),
    "an order is cancelled exactly when its customer is told so": orders.every(
      ({ id }) =>
        changes.some(({ orderId, status }) => orderId === id && status === "done") ===
        Boolean(theirs(id).cancelledAt),
    ),
    "no cancellation is left waiting unseen": changes.every(
      ({ id, status }) => status !== "requested" || withStaff.includes(id),
    ),
  };
}

/** Plays one seed's history over a Shopify store, on a desk whose tables are empty. */
export async function runShopifyHistory(empty: Desk, seed: number): Promise<Outcome> {
  const world = await createWorld(empty, seed);
  const { scheduler, story } = world;
  const shopify = openStore(world);
  await storm(world, shopify);
  await calm(world, shopify);
  const books = await readBooks(world.desk);
  const { refunds, changes } = books;
  const broken = Object.entries(promises(world, shopify, books)).filter(([, isKept]) => !isKept);
  return {
    seed,
    broken: [
      ...broken.map(([name]) => name),
      ...scheduler.faults.map((fault) => `nothing throws (${fault})`),
    ],
    tally: {
      paid: refunds.filter(({ status }) => status === "paid").length,
      failed: refunds.filter(({ status }) => status === "failed").length,
      reversed: refunds.filter(({ ledger }) => ledger.some(({ kind }) => kind === "reversal"))
        .length,
      failedInPart: await world.desk.db.auditEntry.count({
        where: { action: "refund.paid_in_part" },
      }),
      deaths: world.deaths,
      sends: shopify.count("Refund"),
      cancellations: changes.filter(({ status }) => status === "done").length,
      refundedOutside: books.orders.filter((order) => order.refundedElsewhereMinor > 0n).length,
    },
    story,
  };
}
