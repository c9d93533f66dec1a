import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import type { StaffActor } from "@/lib/domain/actor";
import type { Item } from "@/lib/domain/assess";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { CONDITIONS, SETTLEMENTS } from "@/lib/domain/returns";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { itemsOf } from "@/lib/refunds/refund-json";
import { followReturns } from "@/lib/refunds/returns/deadlines";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { submitRefund } from "@/lib/refunds/submit-refund";
import { runCommand } from "@/lib/support/cases/door";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { addStandingApproval } from "@/lib/testing/standing-approvals";
import type { TestDesk } from "@/lib/testing/test-desk";
import { bankAnswers, jobArrives, type Move, secondsPass, weighted, workerDies } from "./moves";
import { pounds } from "./shop";
import { breakStripe, startTask, type World } from "./world";

export const RETURNED = {
  id: "R",
  lines: [
    { id: "1", name: "Mug", quantity: 3, priceMinor: 700n },
    { id: "2", name: "Vase", quantity: 1, priceMinor: 3000n },
  ],
  shippingMinor: 400n,
  paidMinor: 5500n,
  postageMinor: 250n,
};

/** What people did and were told had worked. Kept apart from the desk's rows, to judge them by. */
export interface Warehouse {
  /** By receipt, for those that were not undone. */
  receipts: Map<string, { returnId: string; items: (Item & { condition: string })[] }>;
  /** The refunds that a person approved. */
  approved: Set<string>;
  /** The settlements of credit that came with the customer's consent. */
  consented: Set<string>;
}

export async function openWarehouse(world: World): Promise<Warehouse> {
  const { desk, stripe, random } = world;
  const manager = world.staff[1] as StaffActor;
  const rule = {
    ...{ reason: "changed_mind", percent: 100, text: "Send it back." },
    ...(random.chance(70) && {
      return_postage: { GBP: pounds(RETURNED.postageMinor) },
      damage_percent: 25,
    }),
  };
  const patch = { returns: { address: "1 Depot Road", days: 7 }, policy: { rules: [rule] } };
  must(await updateSettings(desk, manager, patch));
  if (random.chance(50))
    await addStandingApproval({ ...desk, manager } as TestDesk, { reason: "changed_mind" });
  // Larger than the order, so that Stripe's own cap cannot hide an excess.
  const reference = stripe.addPayment({ amount: 100_000, currency: "gbp" });
  await addOrder(desk, {
    id: RETURNED.id,
    lines: RETURNED.lines.map(({ priceMinor, ...line }) => ({
      ...line,
      unit_price: pounds(priceMinor),
    })),
    shipping: pounds(RETURNED.shippingMinor),
    paid: pounds(RETURNED.paidMinor),
    payment: { provider: "stripe", reference },
  });
  breakStripe(world);
  return { receipts: new Map(), approved: new Set(), consented: new Set() };
}

function someOf({ random }: World, items: Item[]): Item[] {
  const some = items.filter(() => random.chance(60));
  return (some.length > 0 ? some : items).map(({ line_id, quantity }) => ({
    line_id,
    quantity: 1 + random.below(quantity),
  }));
}

const ALL_ITEMS = RETURNED.lines.map(({ id, quantity }) => ({ line_id: id, quantity }));

export function customerReturns(world: World): void {
  const { random, staff } = world;
  const request = {
    ...{ customer_email: CUSTOMER_EMAIL, order_id: RETURNED.id, reason: "changed_mind" },
    items: random.chance(60) ? null : someOf(world, ALL_ITEMS),
    additional: random.chance(30),
    request_id: `return-${random.below(1000)}`,
  };
  startTask(world, "asks to return", (desk) =>
    submitRefund(desk, staff[0] as StaffActor, "api", request),
  );
}

type Act = (desk: Desk, staff: StaffActor, refund: Refund) => Promise<unknown>;

/** Someone opens one of the order's refunds, and acts later on what they saw: sometimes twice. */
function onScreen(
  name: string,
  status: Refund["status"] | undefined,
  act: (world: World) => Act,
): Move {
  return (world) => {
    const { random } = world;
    const staff = random.pick(world.staff) as StaffActor;
    startTask(world, `${staff.role} ${name}`, async (desk) => {
      const where = { orderId: RETURNED.id, status };
      const refund = random.pick(await desk.db.refund.findMany({ where, orderBy: { id: "asc" } }));
      const clicks = Array.from({ length: random.chance(20) ? 2 : 1 });
      if (refund) await Promise.all(clicks.map(() => act(world)(desk, staff, refund)));
    });
  };
}

/** Long enough, in two or three steps, for a reminder and a lapse. No task lives through it. */
async function weekPasses(world: World): Promise<void> {
  await world.scheduler.run();
  // The desk waits two days for a send that got no answer, and assumes that none acts later.
  for (const finish of world.stripe.unfinished.splice(0)) finish();
  world.desk.clock.advance(6 * DAY_MS);
  world.story.push("6 days pass");
  startTask(world, "deadlines", followReturns);
}

export function returnMoves({ receipts, approved, consented }: Warehouse): Move[] {
  const receives = onScreen("receives", undefined, (world) => async (desk, staff, refund) => {
    const returnId = refund.returnId ?? "";
    const items = someOf(world, itemsOf(refund)).map((item) => ({
      ...item,
      condition: CONDITIONS[world.random.chance(70) ? 0 : 1],
    }));
    const answer = await runCommand(desk, staff, "receive", { return_id: returnId, items });
    if (answer.ok) receipts.set(answer.value.receipt_ids.at(-1) ?? "", { returnId, items });
  });
  const undoes = onScreen("undoes a receipt", undefined, ({ random }) => async (desk, staff) => {
    const [receipt_id, receipt] = random.pick([...receipts]) ?? [];
    if (!receipt_id || !receipt) return;
    const input = { receipt_id, return_id: receipt.returnId };
    if ((await runCommand(desk, staff, "undoReceipt", input)).ok) receipts.delete(receipt_id);
  });
  const partOf = (world: World, refund: Refund): { refund_id: string; version: number } => ({
    ...{ refund_id: refund.id, version: refund.version },
    ...(world.random.chance(60) && { items: someOf(world, itemsOf(refund)) }),
  });
  const approves = onScreen("approves", "pending", (world) => async (desk, staff, refund) => {
    const amount = world.random.pick(["0.99", "7.00"]) ?? "";
    const deductions = world.random.chance(30) ? [{ reason: "No box", amount }] : null;
    const answer = await runCommand(desk, staff, "approve", {
      ...partOf(world, refund),
      deductions,
    });
    if (answer.ok) approved.add(refund.id);
  });
  const settles = onScreen("settles", "pending", (world) => async (desk, staff, refund) => {
    const as = world.random.pick(SETTLEMENTS) ?? "exchange";
    const consent = world.random.chance(60) ? "By phone." : null;
    const answer = await runCommand(desk, staff, "settleAs", {
      ...partOf(world, refund),
      as,
      consent,
    });
    if (answer.ok && consent) consented.add(refund.id);
  });
  const simply = (name: "reject" | "undo" | "retry", status: Refund["status"]): Move =>
    onScreen(name, status, () => async (desk, staff, { id, version }) => {
      const input = { refund_id: id, version, note: "No." };
      if ((await runCommand(desk, staff, name, input)).ok && name === "undo") approved.delete(id);
    });
  return weighted([
    [4, customerReturns],
    [7, receives],
    [2, undoes],
    [5, approves],
    [2, settles],
    [1, simply("reject", "pending")],
    [2, simply("undo", "approved")],
    [1, simply("retry", "failed")],
    [5, (world) => startTask(world, "standing approvals", applyStandingApprovals)],
    [4, jobArrives],
    [2, (world) => startTask(world, "sweep", sweepPayouts)],
    [1, bankAnswers],
    [3, weekPasses],
    [2, secondsPass],
    [2, workerDies],
  ]);
}
