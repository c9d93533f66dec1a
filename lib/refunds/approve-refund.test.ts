import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "./approve-refund";

test("an approval and its payout job commit together", async () => {
  const desk = await testDesk();
  const refund = await addRefund(
    desk,
    await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } }),
  );
  must(await approveRefund(desk, desk.manager, { refund_id: refund.id, version: 1 }));
  expect(await desk.db.$queryRaw`SELECT data FROM pgboss.job`).toEqual([
    { data: { subjectId: refund.id } },
  ]);
});

test.runIf(hasServer)(
  "of two staff who decide at once, one wins and the other is told who",
  async () => {
    const desk = await testDesk({ database: "server" });
    const refund = await addRefund(
      desk,
      await addOrder(desk, { payment: { provider: "stripe", reference: "pi_1" } }),
    );
    const answers = await Promise.all(
      [desk.manager, desk.admin].map((staff) =>
        approveRefund(desk, staff, { refund_id: refund.id, version: 1 }),
      ),
    );
    const winner = answers[0].ok ? desk.manager : desk.admin;
    expect(answers.filter((answer) => !answer.ok)).toMatchObject([
      { kind: "conflict", message: expect.stringContaining(winner.name) },
    ]);
    expect(await desk.db.auditEntry.count({ where: { action: "refund.approved" } })).toBe(1);
    expect(await desk.db.$queryRaw`SELECT data FROM pgboss.job`).toHaveLength(1);
  },
);

const priced = (paid) => ({
  paid,
  lines: [{ id: "1", name: "Tour", quantity: 1, unit_price: paid }],
});
const LIMITED = { settings: { approval: { support_limit: { GBP: "100.00" } } } };
const approve = (desk, staff, { id, version }, changes = {}) =>
  approveRefund(desk, staff, { refund_id: id, version, ...changes });

test("support may approve £100, so £120 needs a manager, as does a currency with no limit", async () => {
  const desk = await testDesk(LIMITED);
  const refund = await addRefund(desk, await addOrder(desk, priced("120.00")));
  expect(await approve(desk, desk.support, refund)).toMatchObject({
    kind: "forbidden",
    code: "needs_manager",
  });
  expect(
    await approve(
      desk,
      desk.support,
      await addRefund(desk, await addOrder(desk, { currency: "EUR" })),
    ),
  ).toMatchObject({
    code: "needs_manager",
  });
  expect(must(await approve(desk, desk.manager, refund)).status).toBe("approved");
});

test("splitting a refund evades no limit", async () => {
  const desk = await testDesk(LIMITED);
  const order = await addOrder(desk, {
    paid: "120.00",
    lines: ["1", "2"].map((id) => ({ id, name: "Seat", quantity: 1, unit_price: "60.00" })),
  });
  const part = (line_id) => addRefund(desk, order, { items: [{ line_id, quantity: 1 }] });
  must(await approve(desk, desk.support, await part("1")));
  expect(await approve(desk, desk.support, await part("2"))).toMatchObject({
    code: "needs_manager",
  });
});

test("an amount can be lowered and never raised, and the hold follows it", async () => {
  const desk = await testDesk();
  const refund = await addRefund(desk, await addOrder(desk));
  expect(await approve(desk, desk.manager, refund, { amount: "50.01" })).toMatchObject({
    code: "amount_too_high",
  });
  expect(must(await approve(desk, desk.manager, refund, { amount: "20" })).amountMinor).toBe(2000n);
  expect(await desk.db.order.findFirst()).toMatchObject({ deskMinor: 2000n });
});

test("an old tab's click on a settled $10 refund leaves the next one, of $90, pending", async () => {
  const desk = await testDesk();
  const [small, large] = [
    await addRefund(desk, await addOrder(desk, priced("10.00"))),
    await addRefund(desk, await addOrder(desk, priced("90.00"))),
  ];
  must(await approve(desk, desk.manager, small));
  expect(await approve(desk, desk.admin, small)).toMatchObject({ kind: "conflict" });
  expect(await desk.db.refund.findUnique({ where: { id: large.id } })).toMatchObject({
    status: "pending",
  });
});

test("a change in the order's facts makes an earlier look stale, and a refund made elsewhere shrinks the hold", async () => {
  const desk = await testDesk();
  const refund = await addRefund(desk, await addOrder(desk, { id: "A" }));
  await addOrder(desk, { id: "A", refunded_elsewhere: "30.00" });
  expect(await approve(desk, desk.manager, refund)).toMatchObject({
    code: "stale_version",
    message: expect.stringContaining("£20.00"),
  });
  await addOrder(desk, { id: "A", refunded_elsewhere: "50.00" });
  expect(await desk.db.refund.findFirst()).toMatchObject({ status: "withdrawn" });
  expect((await addOrder(desk, { id: "A" })).refundedElsewhereMinor).toBe(5000n);
});
