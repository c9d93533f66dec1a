import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS, MINUTE_MS } from "@/lib/domain/clock";
import { outsideRefundsOf } from "@/lib/refunds/outside-refunds";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { scanRecord } from "@/lib/refunds/payouts/watch-record";
import { customerCancels, staffFinish } from "./change-moves";
import { markTransfer } from "./hand-moves";
import { type Books, brokenInvariants } from "./invariants";
import { closeMonth, monthMoved } from "./months";
import { customerAsks, dayPasses, MOVES, type Move, SHOP_MOVES, staffApprove } from "./moves";
import { askForWhatIsOwed, clearInbox } from "./owed";
import { noteStripePayouts } from "./receipts";
import { judgeReturns } from "./return-invariants";
import { customerReturns, openWarehouse, returnMoves } from "./return-moves";
import { exportSale } from "./shop";
import { importOld, importVersion } from "./shop-moves";
import { createWorld, setPayouts, startTask, type World } from "./world";

const STORM_MOVES = 44;
const AFTERMATH_MOVES = 16;
const MOST_STEPS_PER_MOVE = 9;
const MOST_CALM_ROUNDS = 8;
const RETURN_MOVES = 36;
/** One seed in this many goes on to a return. */
const RETURN_EVERY = 4;

export interface Outcome {
  seed: number;
  /** Empty when the history passed. */
  broken: string[];
  /** How much the history exercised. */
  tally: Record<string, number>;
  story: string[];
}

async function importAll(world: World): Promise<void> {
  for (const sale of world.shop.sales)
    await importVersion(world, world.desk, sale, exportSale(world, sale));
}

export async function play(
  world: World,
  moves: (Move | undefined)[],
  mostSteps?: number,
): Promise<void> {
  for (const move of moves) {
    await move?.(world);
    await closeMonth(world);
    await world.scheduler.run(mostSteps && world.random.below(mostSteps + 1));
  }
  await world.scheduler.run();
}

function draw({ random }: World, length: number, shopPercent: number): (Move | undefined)[] {
  return Array.from({ length }, () => random.pick(random.chance(shopPercent) ? SHOP_MOVES : MOVES));
}

async function storm(world: World): Promise<void> {
  const { random } = world;
  await play(world, [customerCancels, staffFinish, customerAsks, customerAsks]);
  await play(world, [staffApprove, staffApprove, staffApprove]);
  const moves = draw(world, STORM_MOVES, random.pick([0, 25, 50]) ?? 0);
  if (random.chance(35)) moves[10 + random.below(STORM_MOVES - 10)] = dayPasses;
  await play(world, moves, MOST_STEPS_PER_MOVE);
}

/** Most payouts end only in the calm, so this is where the shop meets those that failed. */
async function aftermath(world: World): Promise<void> {
  await play(world, draw(world, AFTERMATH_MOVES, 90));
}

/** The faults stop, and only the polling goes on: no job and no webhook is delivered any more. */
async function calm(world: World): Promise<void> {
  const { desk, stripe, random, story } = world;
  story.push("the faults stop");
  stripe.fault = () => undefined;
  await setPayouts(desk, { paused: false, daily_cap: null });
  for (const refund of stripe.liveRefunds().filter(({ status }) => status !== "succeeded"))
    stripe.setStatus(refund, random.chance(70) ? "succeeded" : "failed");
  for (let round = 0; round < MOST_CALM_ROUNDS; round++) {
    desk.clock.advance(round < 3 ? 20 * MINUTE_MS : 49 * HOUR_MS);
    await closeMonth(world);
    for (const poll of [scanRecord, sweepPayouts]) {
      startTask(world, "poll", poll);
      await world.scheduler.run();
    }
    // After one round, so that a desk which has let go of such a refund has had its chance to pay
    // it again.
    const late = stripe.unfinished.splice(0);
    for (const finish of late) finish();
    noteStripePayouts(world);
    const open = await desk.db.$queryRaw<unknown[]>`
      SELECT 1 FROM "Refund" r LEFT JOIN "Payout" p ON p."refundId" = r.id
      WHERE (r.status IN ('approved', 'paying', 'unknown') AND r.provider <> 'manual')
        OR (r.status = 'paid' AND p."dueAt" IS NOT NULL)`;
    if (open.length + late.length === 0) return;
  }
}

/** Staff mark what they have sent, and the shop's last export arrives, and then an old one. */
async function catchUp(world: World): Promise<void> {
  for (const transfer of [...world.unmarked]) await markTransfer(world, world.desk, transfer);
  await importAll(world);
  if (world.shop.dated) await play(world, [importOld]);
}

async function readBooks(world: World): Promise<Books> {
  const { db } = world.desk;
  const cases = await db.task.findMany({
    where: { kind: "failed_payout", closedAt: null },
    select: { subjectId: true },
  });
  const refunds = await db.refund.findMany({ include: { ledger: true } });
  // What still waits may be taken for a refund in the shop's records, until staff decide it.
  await clearInbox(world);
  const orders = await db.order.findMany();
  const matchings = await Promise.all(orders.map(({ id }) => outsideRefundsOf(db, id)));
  return {
    refunds,
    orders,
    questioned: matchings.flatMap(({ matches }) =>
      matches.filter(({ isSure }) => !isSure).map(({ refundId }) => refundId),
    ),
    failuresShown: cases.map(({ subjectId }) => subjectId),
    monthMoved: await monthMoved(world),
    shortfalls: await askForWhatIsOwed(world),
  };
}

/** Goods come back on an order of their own, while Stripe and the workers fail as before. */
async function sendBack(world: World): Promise<Pick<Outcome, "broken" | "tally">> {
  const warehouse = await openWarehouse(world);
  const moves = returnMoves(warehouse);
  await play(world, [customerReturns]);
  const drawn = Array.from({ length: RETURN_MOVES }, () => world.random.pick(moves));
  await play(world, drawn, MOST_STEPS_PER_MOVE);
  await calm(world);
  return judgeReturns(world, warehouse);
}

/** Plays one seed's history on a desk whose tables are empty, and judges it. */
export async function runHistory(empty: Desk, seed: number): Promise<Outcome> {
  const world = await createWorld(empty, seed);
  const { scheduler, stripe, story } = world;
  await importAll(world);
  await storm(world);
  for (const ending of [calm, aftermath, calm, catchUp])
    await ending(world).catch((fault) => scheduler.faults.push(fault));
  const books = await readBooks(world);
  story.push(...books.shortfalls);
  const tally = {
    paid: books.refunds.filter(({ status }) => status === "paid").length,
    failed: books.refunds.filter(({ status }) => status === "failed").length,
    reversed: books.refunds.filter(({ ledger }) => ledger.some(({ kind }) => kind === "reversal"))
      .length,
    deaths: world.deaths,
    stripeFaults: world.stripeFaults,
    sends: stripe.sends().length,
    exports: world.shop.sales.flatMap((sale) => sale.exports).length,
    refundedOutside: world.receipts.filter(({ madeInShop }) => madeInShop).length,
    paidByHand: books.refunds.filter(
      ({ status, provider }) => status === "paid" && provider === "manual",
    ).length,
    replaced: books.refunds.filter(({ replacesId }) => replacesId).length,
    cancellations: books.refunds.filter(({ reason }) => reason === "cancelled").length,
    goodwill: books.refunds.filter(({ reason }) => reason === "goodwill").length,
    monthsClosed: world.closedMonth ? 1 : 0,
  };
  const broken = brokenInvariants(world, books);
  const returns = seed % RETURN_EVERY === 0 ? await sendBack(world) : null;
  return {
    seed,
    broken: [
      ...broken,
      ...(returns?.broken ?? []),
      ...scheduler.faults.map((fault) => `nothing throws (${fault})`),
    ],
    tally: { ...tally, ...returns?.tally },
    story,
  };
}
