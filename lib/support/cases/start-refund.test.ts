import { expect, test } from "vitest";
import { DAY_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { quoteRefund } from "@/lib/refunds/quote-refund";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { runCommand } from "./door";
import { startRefund } from "./start-refund";

function goodwill(order, amount, more = {}) {
  return {
    request_id: crypto.randomUUID(),
    order_id: order.id,
    additional: false,
    ask: { kind: "goodwill", amount, note: "Loyal" },
    ...more,
  };
}

test("goodwill waits for approval, is audited, and counts towards support's limit on the order", async () => {
  const desk = await testDesk({ settings: { approval: { support_limit: { GBP: "30.00" } } } });
  const order = await addOrder(desk);
  const first = must(await startRefund(desk, desk.support, goodwill(order, "20.00")));
  const second = must(await startRefund(desk, desk.support, goodwill(order, "15.00")));
  expect(
    await desk.db.refund.count({ where: { status: "pending", verdict: "check", source: "staff" } }),
  ).toBe(2);
  expect(
    await desk.db.auditEntry.findMany({
      where: { subjectId: first.refundId },
      orderBy: { seq: "asc" },
    }),
  ).toMatchObject([
    { action: "refund.requested", actorId: desk.support.id },
    { detail: { note: "Loyal" } },
  ]);
  must(await approveRefund(desk, desk.support, { refund_id: first.refundId, version: 1 }));
  expect(
    await approveRefund(desk, desk.support, { refund_id: second.refundId, version: 1 }),
  ).toMatchObject({ code: "needs_manager" });
});

test("goodwill is refused above what is left, at zero, and in fractions that the currency lacks", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const codeFor = async (amount) =>
    (await startRefund(desk, desk.manager, goodwill(order, amount))).code;
  expect([await codeFor("50.01"), await codeFor("0"), await codeFor("1.005")]).toEqual([
    "claim_too_high",
    "invalid_amount",
    "invalid_amount",
  ]);
  await addRefund(desk, order);
  expect(await codeFor("1.00")).toBe("nothing_left");
  expect(await desk.db.refund.count()).toBe(1);
});

test("the same goodwill again is one refund, until a person says that it is a further one", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const start = goodwill(order, "10.00");
  expect(await startRefund(desk, desk.support, start)).toEqual(
    await startRefund(desk, desk.support, start),
  );
  expect(await startRefund(desk, desk.manager, goodwill(order, "10.00"))).toMatchObject({
    code: "repeat",
  });
  expect(await desk.db.refund.count()).toBe(1);
  must(await startRefund(desk, desk.manager, goodwill(order, "10.00", { additional: true })));
  expect(await desk.db.refund.count()).toBe(2);
});

test.runIf(hasServer)("two staff who give the same goodwill at once start one refund", async () => {
  const desk = await testDesk({ database: "server" });
  const order = await addOrder(desk);
  await Promise.all(
    [desk.support, desk.manager].map((staff) => startRefund(desk, staff, goodwill(order, "10.00"))),
  );
  expect(await desk.db.refund.count()).toBe(1);
});

test("a rule binds staff too, and goodwill overrules a request that it turned down", async () => {
  const desk = await testDesk();
  const longAgo = later(desk.clock.now(), -40 * DAY_MS).toISOString();
  const order = await addOrder(desk, { placed_at: longAgo, delivered_at: longAgo });
  await askRefund(desk, order);
  const { id } = await desk.db.task.findFirstOrThrow({ where: { kind: "declined" } });
  const underRule = goodwill(order, "", { case_id: id, ask: { kind: "rule", reason: "damaged" } });
  expect(await startRefund(desk, desk.support, underRule)).toMatchObject({ code: "not_due" });
  const strangers = await addOrder(desk, { customer: { email: "other@example.com" } });
  expect(
    await startRefund(desk, desk.support, goodwill(strangers, "5.00", { case_id: id })),
  ).toMatchObject({ code: "order_not_found" });

  must(await startRefund(desk, desk.support, goodwill(order, "25.00", { case_id: id })));
  expect(await desk.db.task.findUnique({ where: { id } })).toMatchObject({
    outcome: "overruled",
    closedById: desk.support.id,
  });
  expect(await desk.db.refund.findMany()).toMatchObject([
    { reason: "goodwill", amountMinor: 2500n },
  ]);
});

test("goodwill keeps what it was for, from the fixed list only", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const start = (amount, goodwill_reason) =>
    runCommand(desk, desk.support, "start", {
      ...goodwill(order, amount),
      ask: { kind: "goodwill", amount, note: "Loyal", goodwill_reason },
    });
  expect(await start("1.00", "whim")).toMatchObject({ ok: false });
  must(await start("2.00", "price_drop"));
  must(await start("3.00", undefined));
  expect(await desk.db.refund.findMany({ orderBy: { id: "asc" } })).toMatchObject([
    { goodwillReason: "price_drop" },
    { goodwillReason: "other" },
  ]);
});

test("a refund under a rule starts only with an item, at the amount that was shown", async () => {
  const desk = await testDesk();
  const { id } = await addOrder(desk);
  const start = (more) =>
    runCommand(desk, desk.support, "start", {
      request_id: crypto.randomUUID(),
      order_id: id,
      ask: { kind: "rule", reason: "damaged", ...more },
    });
  const quote = await quoteRefund(desk, desk.db, id, { reason: "damaged", additional: false });
  expect(must(quote).amount).toBe("50.00");
  expect(await start({ items: [] })).toMatchObject({
    message: expect.stringContaining("Choose an item"),
  });
  expect(await start({ amount: "20.00" })).toMatchObject({ code: "amount_changed" });
  expect(await desk.db.refund.count()).toBe(0);
  expect(must(await start({ amount: "50.00" })).amount).toBe("£50.00");
});
