import { expect, onTestFinished, test, vi } from "vitest";
import { inLane } from "@/lib/db/lanes";
import { MINUTE_MS } from "@/lib/domain/clock";
import { addOrder } from "@/lib/testing/samples";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { testDesk } from "@/lib/testing/test-desk";
import { startDozing } from "./doze";
import { nextDue } from "./next-due";

test("workers sleep through reads and their own writes, and wake for a write, a due job and the minute", async () => {
  const desk = await testDesk();
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const stopping = new AbortController();
  onTestFinished(() => {
    stopping.abort();
    vi.useRealTimers();
  });
  const doze = startDozing(desk, stopping.signal);
  const wakes = async (event) => {
    const woken = vi.fn();
    void doze.nextCall().then(woken);
    await event();
    return woken.mock.calls.length > 0;
  };
  const settle = async () => {
    doze.passEnded();
    await vi.advanceTimersByTimeAsync(1000);
    // Behind the look at what is due, on the one connection.
    for (let turn = 0; turn < 5; turn++) await inLane("watch", () => desk.db.order.count());
    await vi.advanceTimersByTimeAsync(1);
  };
  expect(await wakes(() => desk.db.order.count())).toBe(false);
  expect(await wakes(settle)).toBe(false);
  expect(await wakes(() => addOrder(desk))).toBe(true);
  expect(await wakes(() => vi.advanceTimersByTimeAsync(MINUTE_MS))).toBe(true);
  const enqueue = () => desk.queue.enqueue(desk.db, "trace", "run_1", desk.clock.now());
  expect(await wakes(() => inLane("workers", enqueue))).toBe(false);
  expect(await wakes(settle)).toBe(true);
});

test("a payout that Stripe leaves pending, and the next scan, set the alarm", async () => {
  const { desk, stripe, approved, work } = await stripeDesk();
  await work();
  expect(await nextDue(desk)).toBe(+desk.clock.now() + 10 * MINUTE_MS);
  stripe.failSends("pending");
  await approved();
  await work();
  const dueAt = new Date(+desk.clock.now() + 1000);
  await desk.db.payout.updateMany({ data: { dueAt } });
  await desk.db.$executeRaw`DELETE FROM pgboss.job`;
  expect(await nextDue(desk)).toBe(+dueAt);
});
