import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS, MINUTE_MS } from "@/lib/domain/clock";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { scanRecord } from "@/lib/refunds/payouts/watch-record";
import { type Books, brokenInvariants } from "./invariants";
import { customerAsks, dayPasses, MOVES, staffApprove } from "./moves";
import { createWorld, setPayouts, type World } from "./world";

const MOVES_PER_HISTORY = 36;
const MOST_STEPS_PER_MOVE = 9;
const MOST_CALM_ROUNDS = 8;

export interface Outcome {
  seed: number;
  /** Empty when the history passed. */
  broken: string[];
  /** How much the history exercised. */
  tally: Record<"paid" | "failed" | "reversed" | "deaths" | "stripeFaults" | "sends", number>;
  story: string[];
}

async function storm(world: World): Promise<void> {
  const { random, scheduler } = world;
  const dayPassesAt = random.chance(35) ? 10 + random.below(MOVES_PER_HISTORY - 10) : -1;
  for (const opening of [customerAsks, customerAsks, staffApprove]) {
    opening(world);
    await scheduler.run();
  }
  for (let move = 0; move < MOVES_PER_HISTORY; move++) {
    await (move === dayPassesAt ? dayPasses : random.pick(MOVES))?.(world);
    await scheduler.run(random.below(MOST_STEPS_PER_MOVE + 1));
  }
  await scheduler.run();
}

/** The faults stop, and only the polling goes on: no job and no webhook is delivered any more. */
async function calm({ desk, stripe, random, story }: World): Promise<void> {
  story.push("the faults stop");
  stripe.fault = () => undefined;
  await setPayouts(desk, { paused: false, daily_cap: null });
  for (const refund of stripe.liveRefunds().filter(({ status }) => status !== "succeeded"))
    stripe.setStatus(refund, random.chance(70) ? "succeeded" : "failed");
  for (let round = 0; round < MOST_CALM_ROUNDS; round++) {
    desk.clock.advance(round < 3 ? 20 * MINUTE_MS : 49 * HOUR_MS);
    await scanRecord(desk);
    await sweepPayouts(desk);
    // After one round, so that a desk which has let go of such a refund has had its chance to pay
    // it again.
    const late = stripe.unfinished.splice(0);
    for (const finish of late) finish();
    const open = await desk.db.$queryRaw<unknown[]>`
      SELECT 1 FROM "Refund" r LEFT JOIN "Payout" p ON p."refundId" = r.id
      WHERE r.status IN ('approved', 'paying', 'unknown')
        OR (r.status = 'paid' AND p."dueAt" IS NOT NULL)`;
    if (open.length + late.length === 0) return;
  }
}

async function readBooks({ db }: Desk): Promise<Books> {
  const cases = await db.case.findMany({
    where: { kind: "failed_payout", closedAt: null },
    select: { subjectId: true },
  });
  return {
    refunds: await db.refund.findMany({ include: { ledger: true } }),
    orders: await db.order.findMany(),
    failuresShown: cases.map(({ subjectId }) => subjectId),
  };
}

/** Plays one seed's history on a desk whose tables are empty, and judges it. */
export async function runHistory(empty: Desk, seed: number): Promise<Outcome> {
  const world = await createWorld(empty, seed);
  const { scheduler, stripe, story } = world;
  await storm(world);
  await calm(world).catch((fault) => scheduler.faults.push(fault));
  const books = await readBooks(world.desk);
  const tally = {
    paid: books.refunds.filter(({ status }) => status === "paid").length,
    failed: books.refunds.filter(({ status }) => status === "failed").length,
    reversed: books.refunds.filter(({ ledger }) => ledger.some(({ kind }) => kind === "reversal"))
      .length,
    deaths: world.deaths,
    stripeFaults: world.stripeFaults,
    sends: stripe.sends().length,
  };
  return {
    seed,
    broken: [
      ...brokenInvariants(world, books),
      ...scheduler.faults.map((fault) => `nothing throws (${fault})`),
    ],
    tally,
    story,
  };
}
