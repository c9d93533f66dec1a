import { staffActor } from "@/lib/access/staff-actor";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { DAY_MS, HOUR_MS, later, MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { formatAmount } from "@/lib/domain/money";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { closeTask } from "@/lib/threads/tasks";
import { GUARD_SCENES } from "./guard-scenes";
import { DEMO_MANAGER, DEMO_SUPPORT, sampleCustomer } from "./people";
import { play, type Scene } from "./play";
import { bikeRental, boatBooking, foodOrder, type Sale } from "./sample-orders";

const DAYS = 30;
const CASES_A_DAY = [2, 1, 3, 2, 1, 2, 3];
const WAITING_TODAY = 7;

/** The script reads the message as one wish for a refund, and code does the rest. */
function inOneCall(order: Scene["order"], message: string, wish: object): Scene {
  const wishes = [{ wants: "refund", items: [`order ${order.id}`], except: [], ...wish }];
  return { mode: "auto", order, message, lines: [JSON.stringify({ language: "en", wishes })] };
}

const ONE_HOUR = { reason: "service_failure", items: [{ line_id: "1", quantity: 1 }] };

const lateFood = (sale: Sale): Scene =>
  inOneCall(foodOrder(sale, 48), `Order ${sale.id} came very late.`, { reason: "late" });
const earlyFood = (sale: Sale): Scene =>
  inOneCall(foodOrder(sale), `Order ${sale.id} came an hour late and cold.`, {
    reason: "late",
    amount: "349",
  });
const spilledFood = (sale: Sale): Scene =>
  inOneCall(
    foodOrder(sale, 5),
    `Order ${sale.id} was spilled all over the bag. I would like a refund.`,
    { reason: "damaged" },
  );
const oldFood = (sale: Sale): Scene => spilledFood({ ...sale, at: later(sale.at, -33 * DAY_MS) });
const noCot = (sale: Sale): Scene =>
  inOneCall(boatBooking(sale), "We paid for a cot, and there was none. Please refund it.", {
    reason: "service_failure",
    items: ["Cot"],
  });
const badTrip = (sale: Sale): Scene =>
  inOneCall(
    boatBooking(sale),
    `The engine failed on ${sale.id}, and we never left the harbour. We want our money back.`,
    {
      reason: "service_failure",
    },
  );
const flatTyre = (sale: Sale): Scene => ({
  mode: "agent",
  order: bikeRental(sale),
  message: "A flat tyre cost me an hour of my ride. Can I get a refund for that hour?",
  lines: [
    ["get_order", { order_id: sale.id }],
    ["get_policy", { reason: "service_failure" }],
    ["issue_refund", { order_id: sale.id, ...ONE_HOUR }],
    ["add_note", { note: "The flat tyre is on record, and took one of the four hours." }],
    "I have requested a refund of €6.00 for the lost hour. Our staff will review it.",
  ],
});

const { stuck, inflated } = GUARD_SCENES;
const SCENES = [
  earlyFood,
  noCot,
  flatTyre,
  lateFood,
  badTrip,
  stuck.scene,
  spilledFood,
  lateFood,
  oldFood,
  noCot,
  spilledFood,
  flatTyre,
  inflated.scene,
];

/**
 * Staff work the run's cases: they reject what the records contradict, halve a whole trip, and
 * approve the rest.
 */
async function decide(
  desk: Desk,
  runId: string,
  { support, manager }: Record<"support" | "manager", StaffActor>,
  wait: (ms: number) => void,
): Promise<void> {
  for (const { kind, subjectId } of await desk.db.task.findMany({
    where: { runId, kind: { not: "refund" } },
  })) {
    await closeTask(desk.db, {
      kind,
      subjectId,
      outcome: kind === "declined" ? "agreed" : "done",
      closedById: support.id,
      closedAt: desk.clock.now(),
    });
  }
  for (const { id, version, verdict, amountMinor, currency } of await desk.db.refund.findMany({
    where: { runId },
  })) {
    const decision = { refund_id: id, version, look_ms: (verdict === "due" ? 6 : 25) * SECOND_MS };
    if (verdict === "check")
      must(
        await rejectRefund(desk, support, {
          ...decision,
          note: "Our records show that it arrived before the promised time.",
        }),
      );
    else {
      const wholeTrip = currency === "GBP" && amountMinor > 10_000n;
      must(
        await approveRefund(desk, wholeTrip ? manager : support, {
          ...decision,
          amount: wholeTrip ? formatAmount(amountMinor / 2n, currency) : null,
        }),
      );
      wait(MINUTE_MS);
      await payRefund(desk, id);
    }
  }
}

/**
 * A month of cases, made by the real functions under a clock that is set back. The last few still
 * wait.
 */
export async function playHistory(real: Desk): Promise<void> {
  const today = real.clock.now();
  let time = today;
  const wait = (durationMs: number): void => {
    time = later(time, durationMs);
  };
  const desk: Desk = {
    ...real,
    mail: null,
    log: real.log.child({}, { level: "warn" }),
    clock: { ...real.clock, now: () => time },
  };
  const person = async ({ email }: { email: string }): Promise<StaffActor> =>
    staffActor(await desk.db.staff.findUniqueOrThrow({ where: { email } }));
  const staff = { support: await person(DEMO_SUPPORT), manager: await person(DEMO_MANAGER) };
  const past = Array.from({ length: DAYS }, (_, day) =>
    Array.from(
      { length: CASES_A_DAY[day % CASES_A_DAY.length] ?? 0 },
      (_, nth) => (day - DAYS) * DAY_MS + nth * 3 * HOUR_MS,
    ),
  ).flat();
  const waiting = Array.from(
    { length: WAITING_TODAY },
    (_, nth) => (nth - WAITING_TODAY) * 13 * MINUTE_MS,
  );

  for (const [number, offsetMs] of [...past, ...waiting].entries()) {
    time = later(today, offsetMs);
    const sale = {
      id: String(5000 + number),
      customer: sampleCustomer((number % 23) + 1),
      at: later(time, -HOUR_MS),
    };
    const scene =
      SCENES[(number < past.length ? number : number - past.length) % SCENES.length] ?? lateFood;
    const runId = await play(desk, scene(sale), () => wait(900 + ((number * 371) % 1100)));
    if (number >= past.length) continue;
    wait((4 + ((number * 37) % 110)) * MINUTE_MS);
    await decide(desk, runId, staff, wait);
  }
}
