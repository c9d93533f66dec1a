import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK, type StaffActor } from "@/lib/domain/actor";
import { HOUR_MS, later, SECOND_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { type FakeClock, fakeClock } from "@/lib/testing/fake-clock";
import { addStaff } from "@/lib/testing/samples";
import { type StripeFault, StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { type AnswerCall, stripeInProcess } from "@/lib/testing/stripe-wire";
import { MONTH_END } from "./months";
import { type Random, seededRandom } from "./random";
import {
  type Approval,
  type Knowable,
  knowableNow,
  noteStripePayouts,
  type Receipt,
} from "./receipts";
import { Scheduler, type Step, steppedDb } from "./scheduler";
import { pounds, type Sale, type Shop } from "./shop";

export const SUPPORT_LIMIT_MINOR = 4000n;
export const SECOND_APPROVER_ABOVE_MINOR = 6000n;

const SEND_FAULTS: StripeFault[] = [
  "lose_reply",
  "500_after_acting",
  "500_without_acting",
  "500_then_acting_later",
  "refuse",
  "pending",
];
const ANY_FAULTS: StripeFault[] = ["lose_request", "503", "429"];

/** One history's shop, staff and Stripe, and what the simulation itself has seen happen. */
export interface World {
  desk: Desk & { clock: FakeClock };
  random: Random;
  scheduler: Scheduler;
  stripe: StripeStandIn;
  staff: StaffActor[];
  /** What a task reaches in the place of Stripe. */
  connect?(step: Step): Partial<Desk>;
  shop: Shop;
  openedAt: Date;
  /** Payout jobs. They are delivered late, twice or never. */
  jobs: string[];
  /**
   * By refund, the approvals that were accepted and not undone. Kept apart from the desk's rows, to
   * judge them by.
   */
  approvals: Map<string, Approval[]>;
  /** Oldest first. */
  receipts: Receipt[];
  /** Bank transfers that staff have yet to mark paid. */
  unmarked: Set<Receipt>;
  /** By refund, the items that staff had in mind for goodwill or a retry. */
  meantFor: Map<string, string[]>;
  /** By refund, what its sender could know when it set out on the call that Stripe acted on. */
  sentKnowing: Map<string, Knowable>;
  closedMonth?: unknown;
  story: string[];
  deaths: number;
  stripeFaults: number;
}

export function breakStripe(world: World): void {
  const { random, stripe } = world;
  const percent = random.pick([10, 40, 70]) ?? 0;
  stripe.fault = ({ method }) => {
    if (!random.chance(method === "POST" ? percent : percent / 8)) return undefined;
    const fault = random.pick(method === "POST" ? [...SEND_FAULTS, ...ANY_FAULTS] : ANY_FAULTS);
    world.story.push(`Stripe: ${fault}`);
    world.stripeFaults++;
    return fault;
  };
}

function openShop(random: Random, stripe: StripeStandIn): Shop {
  const sales = (random.chance(30) ? ["A", "B"] : ["A"]).map((id): Sale => {
    // Half the payments are larger than their order, so that Stripe's own cap cannot hide an
    // excess.
    const amount = random.chance(50) ? 10_000 : 100_000;
    return {
      id,
      reference: random.chance(70) ? stripe.addPayment({ amount, currency: "gbp" }) : null,
      status: random.chance(75) ? "delivered" : "placed",
      lineIds: ["1", "2", "3"],
      exports: [],
      toldDelivered: false,
    };
  });
  const from = random.pick(["sheet", "sheet", "file", "api"] as const) ?? "sheet";
  return { from, dated: random.chance(70), sales };
}

/** `empty` is a desk whose tables hold nothing. */
export async function createWorld(empty: Desk, seed: number): Promise<World> {
  const random = seededRandom(seed);
  const story: string[] = [];
  const jobs: string[] = [];
  const openedAt = later(MONTH_END, -(random.pick([30 * SECOND_MS, 12 * HOUR_MS]) ?? 0));
  // No timer fires, so no lease is renewed: any worker that stalls can be overtaken.
  const clock = { ...fakeClock(openedAt), after: () => () => {} };
  const stripe = new StripeStandIn(clock);
  const desk: World["desk"] = {
    ...empty,
    clock,
    queue: {
      enqueue: async (_tx, _name, subjectId) => void jobs.push(subjectId),
      work: async () => 0,
    },
    payouts: { stripe: stripeInProcess((call) => stripe.answer(call)) },
  };
  const overrides = {
    approval: {
      support_limit: { GBP: pounds(SUPPORT_LIMIT_MINOR) },
      second_approver_above: { GBP: pounds(SECOND_APPROVER_ABOVE_MINOR) },
      undo_seconds: random.chance(25) ? 5 : 0,
    },
    payouts: { poll_seconds: 2, daily_cap: random.chance(15) ? { GBP: "60.00" } : {} },
  };
  await desk.db.settingsVersion.createMany({
    data: [{ version: 1, overrides, author: "Simulation", createdAt: clock.now() }],
  });
  const staff = [
    await addStaff(desk, "support"),
    await addStaff(desk, "manager"),
    await addStaff(desk, "admin"),
  ];
  const scheduler = new Scheduler(random, (line) => {
    story.push(line);
    clock.advance(1);
  });
  const world: World = {
    desk,
    random,
    scheduler,
    stripe,
    staff,
    shop: openShop(random, stripe),
    openedAt,
    jobs,
    approvals: new Map(),
    receipts: [],
    unmarked: new Set(),
    meantFor: new Map(),
    sentKnowing: new Map(),
    story,
    deaths: 0,
    stripeFaults: 0,
  };
  breakStripe(world);
  return world;
}

export async function setPayouts(desk: Desk, payouts: object): Promise<void> {
  must(await updateSettings(desk, DESK, { payouts }));
}

function stripeAnswers(
  world: World,
  call: Parameters<AnswerCall>[0],
  knowable: Knowable,
): ReturnType<StripeStandIn["answer"]> {
  const { stripe } = world;
  const acts = (): number => stripe.refunds.length + stripe.unfinished.length;
  const before = acts();
  const reply = structuredClone(stripe.answer(call));
  if (acts() > before)
    world.sentKnowing.set(call.params.get("metadata[refund_id]") ?? "", knowable);
  noteStripePayouts(world);
  return reply;
}

function steppedDesk(world: World, step: Step): Desk {
  const { desk, scheduler } = world;
  if (world.connect) return { ...desk, db: steppedDb(desk.db, step), ...world.connect(step) };
  const knowable = knowableNow(world, "stripe");
  const answer: AnswerCall = async (call) => {
    await step(`sends ${call.method} ${call.path}`, () => {});
    const reply = await scheduler.stepOf(null)(`${call.method} ${call.path}`, () =>
      stripeAnswers(world, call, knowable),
    );
    return step(`hears ${reply?.status ?? "nothing"}`, () => reply);
  };
  return { ...desk, db: steppedDb(desk.db, step), payouts: { stripe: stripeInProcess(answer) } };
}

/** Starts a task on a desk of its own, whose every step the scheduler can delay or prevent. */
export function startTask(
  world: World,
  name: string,
  work: (desk: Desk) => Promise<unknown>,
): void {
  world.scheduler.start(name, (step) => work(steppedDesk(world, step)));
}
