import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { DESK, type StaffActor } from "@/lib/domain/actor";
import { formatAmount } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { type FakeClock, fakeClock } from "@/lib/testing/fake-clock";
import { addOrder, addStaff } from "@/lib/testing/samples";
import { type StripeFault, StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { type AnswerCall, stripeInProcess } from "@/lib/testing/stripe-wire";
import { type Random, seededRandom } from "./random";
import { Scheduler, type Step, steppedDb } from "./scheduler";

export const SUPPORT_LIMIT_MINOR = 4000n;
export const SECOND_APPROVER_ABOVE_MINOR = 6000n;
export const LINES = ["20.00", "30.00", "50.00"].map((unit_price, n) => ({
  id: String(n + 1),
  name: "Kettle",
  quantity: 1,
  unit_price,
}));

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
  orders: Order[];
  /** Payout jobs. They are delivered late, twice or never. */
  jobs: string[];
  /**
   * By refund, the approvals that were accepted and not undone. Kept apart from the desk's rows, to
   * judge them by.
   */
  approvals: Map<string, { staff: StaffActor; amountMinor: bigint; final: boolean }[]>;
  story: string[];
  deaths: number;
  stripeFaults: number;
}

function breakStripe(world: World): void {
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

/** `empty` is a desk whose tables hold nothing. */
export async function createWorld(empty: Desk, seed: number): Promise<World> {
  const random = seededRandom(seed);
  const story: string[] = [];
  const jobs: string[] = [];
  // No timer fires, so no lease is renewed: any worker that stalls can be overtaken.
  const clock = { ...fakeClock(new Date("2026-01-15T12:00:00Z")), after: () => () => {} };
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
      support_limit: { GBP: formatAmount(SUPPORT_LIMIT_MINOR, "GBP") },
      second_approver_above: { GBP: formatAmount(SECOND_APPROVER_ABOVE_MINOR, "GBP") },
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
  const orders: Order[] = [];
  for (const id of random.chance(30) ? ["A", "B"] : ["A"]) {
    // Half the payments are larger than their order, so that Stripe's own cap cannot hide an
    // excess.
    const reference = stripe.addPayment({
      amount: random.chance(50) ? 10_000 : 100_000,
      currency: "gbp",
    });
    orders.push(
      await addOrder(desk, {
        id,
        lines: LINES,
        paid: "100.00",
        payment: { provider: "stripe", reference },
      }),
    );
  }
  const scheduler = new Scheduler(random, (line) => story.push(line));
  const world = {
    desk,
    random,
    scheduler,
    stripe,
    staff,
    orders,
    jobs,
    approvals: new Map(),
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

function steppedDesk({ desk, stripe, scheduler }: World, step: Step): Desk {
  const answer: AnswerCall = async (call) => {
    await step(`sends ${call.method} ${call.path}`, () => {});
    const reply = await scheduler.stepOf(null)(`${call.method} ${call.path}`, () =>
      structuredClone(stripe.answer(call)),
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
