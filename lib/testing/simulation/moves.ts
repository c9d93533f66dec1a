import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { HOUR_MS, SECOND_MS } from "@/lib/domain/clock";
import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { scanRecord } from "@/lib/refunds/payouts/watch-record";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { submitRefund } from "@/lib/refunds/submit-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { receiveStripeEvent, signEvent } from "@/lib/testing/stripe-wire";
import { approve } from "./approve";
import { customerCancels, customerRestores, shopActs, staffFinish } from "./change-moves";
import { staffPayInstead, staffRetry } from "./failed-payout-moves";
import { staffMarkPaid, staffTransfer, transferFor } from "./hand-moves";
import { noteStripePayouts } from "./receipts";
import {
  anySale,
  giveGoodwill,
  importLatest,
  importOld,
  refundOutside,
  renumber,
} from "./shop-moves";
import { setPayouts, startTask, type World } from "./world";

export type Move = (world: World) => unknown;

type Click = (desk: Desk, staff: StaffActor, refund: Refund) => Promise<unknown>;

/** The same wish comes again under the same request id, under a new one, and for another reason. */
export function customerAsks(world: World): void {
  const { random, staff } = world;
  const sale = anySale(world);
  const line_id = random.chance(25) ? undefined : random.pick(sale.lineIds);
  const wish = {
    customer_email: CUSTOMER_EMAIL,
    order_id: sale.id,
    items: line_id ? [{ line_id, quantity: 1 }] : null,
  };
  const usual = sale.status === "cancelled" ? "cancelled" : "damaged";
  const reason = random.chance(70) ? usual : "wrong_item";
  const request_id = `${wish.order_id}-${line_id}-${reason}-${random.below(3)}`;
  for (let asks = random.chance(20) ? 2 : 1; asks > 0; asks--)
    startTask(world, `ask ${request_id}`, (desk) =>
      submitRefund(desk, staff[0] as StaffActor, "api", { ...wish, reason, request_id }),
    );
}

/** Someone loads the page, and clicks later on what it showed then: sometimes twice. */
function staffClick(world: World, name: string, status: Refund["status"], click: Click): void {
  const { random } = world;
  const staff = random.pick(world.staff) as StaffActor;
  startTask(world, `${staff.role} ${name}`, async (desk) => {
    const refund = random.pick(
      await desk.db.refund.findMany({ where: { status }, orderBy: { id: "asc" } }),
    );
    if (refund)
      await Promise.all(
        Array.from({ length: random.chance(25) ? 2 : 1 }, () => click(desk, staff, refund)),
      );
  });
}

export function staffApprove(world: World): void {
  staffClick(world, "approves", "pending", (desk, staff, refund) => {
    const lowers = world.random.chance(15) && !transferFor(world, refund.id);
    return approve(world, desk, staff, refund, lowers ? "15.00" : null);
  });
}

export function staffUndo(world: World): void {
  staffClick(world, "undoes", "approved", async (desk, staff, { id, version }) => {
    if (transferFor(world, id)) return;
    if ((await undoApproval(desk, staff, { refund_id: id, version })).ok)
      world.approvals.delete(id);
  });
}

export function staffReject(world: World): void {
  staffClick(world, "rejects", "pending", async (desk, staff, { id, version }) => {
    if (transferFor(world, id)) return;
    if ((await rejectRefund(desk, staff, { refund_id: id, version, note: "No." })).ok)
      world.approvals.delete(id);
  });
}

export function managerSwitches(world: World): void {
  const paused = world.random.chance(50);
  startTask(world, paused ? "pause" : "resume", (desk) => setPayouts(desk, { paused }));
}

export function jobArrives(world: World): void {
  const refundId = world.random.chance(80) ? world.jobs.shift() : world.random.pick(world.jobs);
  if (refundId) startTask(world, "job", (desk) => payRefund(desk, refundId));
}

function webhookArrives(world: World): void {
  const event = world.random.pick(world.stripe.events);
  if (event)
    startTask(world, `webhook ${event.id}`, (desk) =>
      receiveStripeEvent(desk, ...signEvent(event, desk.clock.now())),
    );
}

export function bankAnswers({ random, stripe, story }: World): void {
  const refund = random.pick(stripe.liveRefunds().filter(({ metadata }) => metadata.refund_id));
  if (!refund) return;
  stripe.setStatus(
    refund,
    random.chance(40) ? "failed" : refund.status === "succeeded" ? "requires_action" : "succeeded",
  );
  story.push(`Stripe: ${refund.id} is now ${refund.status}`);
}

function stripeCatchesUp(world: World): void {
  world.stripe.unfinished.shift()?.();
  noteStripePayouts(world);
}

function customerDisputes({ random, stripe, story }: World): void {
  const payment = random.pick(stripe.payments);
  if (!payment || random.chance(60)) return;
  payment.dispute = "needs_response";
  story.push(`Stripe: pi_${payment.name} is disputed`);
}

export function secondsPass({ random, desk, story }: World): void {
  const seconds = 1 + random.below(10);
  desk.clock.advance(seconds * SECOND_MS);
  story.push(`${seconds} s pass`);
}

/** Long enough for Stripe to forget its keys. No task lives through it. */
export async function dayPasses({ scheduler, desk, story }: World): Promise<void> {
  await scheduler.run();
  desk.clock.advance(25 * HOUR_MS);
  story.push("25 hours pass");
}

export function workerDies(world: World): void {
  if (world.scheduler.kill()) world.deaths++;
}

/** Each appears as often as it should be drawn. */
export function weighted(moves: [number, Move][]): Move[] {
  return moves.flatMap(([weight, move]) => Array<Move>(weight).fill(move));
}

export const MOVES = weighted([
  [5, customerAsks],
  [8, staffApprove],
  [2, staffUndo],
  [1, staffReject],
  [1, managerSwitches],
  [10, jobArrives],
  [6, (world) => startTask(world, "sweep", sweepPayouts)],
  [2, (world) => startTask(world, "scan", scanRecord)],
  [4, webhookArrives],
  [2, bankAnswers],
  [1, staffRetry],
  [1, staffPayInstead],
  [1, refundOutside],
  [1, customerDisputes],
  [1, stripeCatchesUp],
  [9, secondsPass],
  [6, workerDies],
]);

export const SHOP_MOVES = weighted([
  [3, customerAsks],
  [1, bankAnswers],
  [6, staffApprove],
  [3, importLatest],
  [2, importOld],
  [2, renumber],
  [3, refundOutside],
  [4, staffTransfer],
  [1, staffMarkPaid],
  [2, staffRetry],
  [2, staffPayInstead],
  [2, giveGoodwill],
  [2, customerCancels],
  [2, staffFinish],
  [1, customerRestores],
  [2, shopActs],
]);
