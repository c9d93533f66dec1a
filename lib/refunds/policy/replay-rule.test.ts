import { expect, test } from "vitest";
import { DAY_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { MAX_REPLAYED } from "./past-requests";
import { replayRule } from "./replay-rule";

const damaged = { reason: "damaged", percent: 100, within_days: 30, text: "Sample." };
const twoLines = {
  lines: [
    { id: "1", name: "Kettle", quantity: 2, unit_price: "20.00" },
    { id: "2", name: "Gift card", quantity: 1, unit_price: "10.00" },
  ],
};

const daysAgo = (desk: TestDesk, days: number) =>
  later(desk.clock.now(), -days * DAY_MS).toISOString();
const replay = (desk: TestDesk, change: object) =>
  replayRule(desk.db, { reason: "damaged", rule: { ...damaged, ...change } });
const moved = async (...asked: Parameters<typeof replay>) =>
  (await replay(...asked)).totals.map(({ difference }) => difference);

test("a change is totalled in each currency, over refunds and declined requests, as of when they were asked", async () => {
  const desk = await testDesk();
  await addRefund(desk, await addOrder(desk));
  await addRefund(
    desk,
    await addOrder(desk, {
      currency: "JPY",
      paid: "900",
      lines: [{ id: "1", name: "Tea", quantity: 1, unit_price: "900" }],
    }),
  );
  const old = await addOrder(desk, {
    placed_at: daysAgo(desk, 41),
    delivered_at: daysAgo(desk, 40),
  });
  expect(await askRefund(desk, old)).toMatchObject({ code: "not_due" });
  await addRefund(desk, await addOrder(desk), { reason: "wrong_item" });
  desk.clock.advance(400 * DAY_MS);

  expect(await replay(desk, {})).toMatchObject({ replayed: 3, changed: 0, more: false });
  expect(await replay(desk, { within_days: 45 })).toMatchObject({
    changed: 1,
    listed: [
      {
        orderId: old.id,
        ended: "declined",
        before: { verdict: "not_due" },
        after: { verdict: "due", amount: { amount: "50.00" } },
      },
    ],
  });
  expect(await moved(desk, { percent: 50 })).toEqual([
    { amount: "-25.00", currency: "GBP" },
    { amount: "-450", currency: "JPY" },
  ]);
  expect((await replayRule(desk.db, { reason: "damaged", rule: null })).changed).toBe(2);
  expect(await desk.db.refund.count()).toBe(3);
  expect(await desk.db.settingsVersion.count()).toBe(1);
});

test("a new rule is replayed over the requests that had none", async () => {
  const desk = await testDesk();
  await askRefund(desk, await addOrder(desk, twoLines), {
    reason: "dented",
    items: [{ line_id: "1", quantity: 1 }],
  });
  const { totals } = await replayRule(desk.db, {
    reason: "dented",
    rule: { ...damaged, reason: "dented" },
  });
  expect(totals).toMatchObject([{ before: { amount: "0.00" }, after: { amount: "20.00" } }]);
});

test("an exclusion lowers a request for a whole order, and a return that came later does not count", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk, twoLines);
  await addRefund(desk, order);
  desk.clock.advance(2 * DAY_MS);
  await desk.db.order.update({ where: { id: order.id }, data: { returnedAt: desk.clock.now() } });
  expect(await moved(desk, { excluded_items: ["gift card"] })).toMatchObject([
    { amount: "-10.00" },
  ]);
  expect((await replay(desk, { requires_return: true })).listed).toMatchObject([
    { before: { verdict: "due" }, after: { verdict: "check" } },
  ]);
});

test("asking twice counts once, a further unit counts again, and an earlier refund's share is gone", async () => {
  const desk = await testDesk();
  const askedTwice = await addOrder(desk);
  const first = await addRefund(desk, askedTwice);
  must(
    await rejectRefund(desk, desk.manager, { refund_id: first.id, version: 1, note: "No photo." }),
  );
  await addRefund(desk, askedTwice);
  const twoUnits = await addOrder(desk, twoLines);
  for (const additional of [false, true])
    await addRefund(desk, twoUnits, { items: [{ line_id: "1", quantity: 1 }], additional });
  const wasLate = await addOrder(desk, { promised_at: daysAgo(desk, 2) });
  await addRefund(desk, wasLate, { reason: "late" });
  await addRefund(desk, wasLate);
  expect(await replay(desk, {})).toMatchObject({
    replayed: 5,
    totals: [{ before: { amount: "130.00" } }],
  });
});

test("a long history is cut to its latest requests, and says so", async () => {
  const desk = await testDesk();
  const { id: orderId, customerId } = await addOrder(desk);
  const data = Array.from({ length: MAX_REPLAYED + 1 }, (_, index) => ({
    ...{
      id: `case_${index}`,
      kind: "declined" as const,
      subjectId: `${index}`,
      summary: "Sample",
      openedAt: desk.clock.now(),
    },
    ...{ orderId, customerId, request: { reason: "damaged", items: null } },
  }));
  await askRefund(desk, { id: orderId, customerId }, { reason: "unheard_of" });
  const { id: caseId } = await desk.db.case.findFirstOrThrow();
  await desk.db.task.createMany({ data: data.map((row) => ({ ...row, caseId })) });
  expect(await replay(desk, { percent: 10 })).toMatchObject({ replayed: MAX_REPLAYED, more: true });
});
