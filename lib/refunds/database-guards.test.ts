import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { approveRefund } from "./approve-refund";
import { markPaid } from "./mark-paid";
import { rejectRefund } from "./reject-refund";

test("the database itself refuses to overpay, to raise, to pay unapproved and to claim a unit twice", async () => {
  const desk = await testDesk();
  const refund = await addRefund(desk, await addOrder(desk));
  const claim = await desk.db.claim.findFirst();
  await expect(desk.db.refund.create({ data: { ...refund, id: "copy" } })).rejects.toThrow(
    "Order_refunds_within_paid",
  );
  await expect(desk.db.refund.updateMany({ data: { amountMinor: 5001n } })).rejects.toThrow(
    "Refund_amount_only_falls",
  );
  await expect(desk.db.refund.updateMany({ data: { status: "paid" } })).rejects.toThrow(
    "Refund_paid_only_if_approved",
  );
  const other = await addRefund(
    desk,
    await addOrder(desk, { lines: [{ id: "9", name: "Lamp", quantity: 1, unit_price: "50.00" }] }),
  );
  await expect(desk.db.claim.create({ data: { ...claim, refundId: other.id } })).rejects.toThrow(
    /Unique|duplicate/,
  );
});

test("the ledger and the audit log can only grow, and a refund is marked paid once", async () => {
  const desk = await testDesk();
  const { id: refund_id } = await addRefund(desk, await addOrder(desk));
  const pay = () => markPaid(desk, desk.support, { refund_id, reference: "bank-1" });
  expect(await pay()).toMatchObject({ code: "not_approved" });
  must(await approveRefund(desk, desk.manager, { refund_id, version: 1 }));
  must(await pay());
  expect(await pay()).toMatchObject({ kind: "conflict" });
  expect(await desk.db.ledgerEntry.findMany()).toMatchObject([
    { amountMinor: 5000n, reference: "bank-1" },
  ]);
  await expect(desk.db.ledgerEntry.updateMany({ data: { amountMinor: 1n } })).rejects.toThrow(
    "append-only",
  );
  await expect(desk.db.auditEntry.deleteMany()).rejects.toThrow("append-only");
});

test("a rejection frees the hold, and asking again does not look like a first request", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  must(
    await rejectRefund(desk, desk.support, {
      refund_id: (await addRefund(desk, order)).id,
      version: 1,
      note: "No photo.",
    }),
  );
  expect(await addRefund(desk, order)).toMatchObject({ amountMinor: 5000n, verdict: "check" });
});

test("only an order's own customer can ask for its refund", async () => {
  const desk = await testDesk();
  const stranger = await addOrder(desk, { customer: { email: "other@example.com" } });
  expect(
    await askRefund(desk, await addOrder(desk), { customerId: stranger.customerId }),
  ).toMatchObject({ code: "order_not_found" });
});

test.runIf(hasServer)("twenty requests for one order at once make one refund", async () => {
  const desk = await testDesk({ database: "server" });
  const order = await addOrder(desk);
  const refunds = await Promise.all(Array.from({ length: 20 }, () => addRefund(desk, order)));
  expect(new Set(refunds.map(({ id }) => id)).size).toBe(1);
  expect(await desk.db.refund.count()).toBe(1);
});
