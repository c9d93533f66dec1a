import { expect, test } from "vitest";
import { createLink } from "@/lib/access/links";
import { customerOfSession, issuePass } from "@/lib/access/sessions";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { everyRow } from "@/lib/testing/every-row";
import { addCustomerHistory, CONNECTED } from "@/lib/testing/lived-in-desk";
import { addOrder, addRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { eraseCustomer } from "./erase-customer";

const rowsOf = (desk) => everyRow((text) => desk.db.$queryRawUnsafe(text));
const matching = (rows, pattern) =>
  Object.entries(rows).flatMap(([table, all]) =>
    all.filter((row) => pattern.test(row)).map((row) => `${table} ${row}`),
  );

test("after an erasure no row holds the address or the words, and the books and other customers are as they were", async () => {
  const desk = await testDesk(CONNECTED);
  const { customerId } = await addCustomerHistory(desk, "gone@example.com", "marmalade");
  await addCustomerHistory(desk, "not.gone@example.com", "porridge");
  await createLink(desk, desk.db, "customer_sign_in", customerId);
  const at = desk.clock.now();
  const skipped = { create: { row: 1, message: "The row of Gone@example.com has no total." } };
  await desk.db.import.create({
    data: {
      id: "imp",
      format: "csv",
      author: "Sample",
      expected: 1,
      startedAt: at,
      updatedAt: at,
      skipped,
    },
  });
  const pass = await issuePass(desk, customerId);
  const books = async () => ({
    orders: await desk.db.order.findMany({
      omit: { notes: true, incidents: true, paymentReference: true },
      orderBy: { id: "asc" },
    }),
    refunds: await desk.db.refund.findMany({
      omit: { customerWords: true, facts: true, decisionNote: true, providerReference: true },
      orderBy: { id: "asc" },
    }),
    costs: await desk.db.run.aggregate({ _sum: { costNano: true } }),
  });
  const [before, booksBefore] = [await rowsOf(desk), await books()];
  const theirs = /(?<!not\.)gone@example|marmalade/i;
  expect(
    new Set(matching(before, theirs).map((row) => row.split(" ")[0])).size,
  ).toBeGreaterThanOrEqual(14);

  expect(must(await eraseCustomer(desk, desk.admin, "gone@example.com"))).toMatchObject({
    orders: 1,
    refunds: 1,
    conversations: 1,
  });

  const after = await rowsOf(desk);
  expect(matching(after, theirs)).toEqual([]);
  expect(matching(after, /not\.gone@|porridge/)).toEqual(matching(before, /not\.gone@|porridge/));
  expect(await books()).toEqual(booksBefore);
  expect(after.LedgerEntry).toEqual(before.LedgerEntry);
  expect([after.Attachment.length, after.OneTimeLink.length]).toEqual([1, 0]);
  expect(await customerOfSession(desk, pass)).toBeNull();
});

test("a customer who is still owed an answer is not erased", async () => {
  const desk = await testDesk();
  await addRefund(desk, await addOrder(desk));
  const before = await rowsOf(desk);
  expect(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL)).toMatchObject({
    code: "unfinished_business",
    message: expect.stringContaining("1 unfinished refund"),
  });
  expect(await rowsOf(desk)).toEqual(before);
});

test("only an admin erases, and importing the same order again does not bring the customer back", async () => {
  const desk = await testDesk();
  await addOrder(desk, { id: "1" });
  expect(await eraseCustomer(desk, desk.manager, CUSTOMER_EMAIL)).toMatchObject({
    kind: "forbidden",
  });
  must(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL));
  await addOrder(desk, { id: "1" });
  expect(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL)).toMatchObject({
    kind: "not_found",
  });
});

test("a name in a payment's reference goes, but for the books, and a changed order brings nobody back", async () => {
  const desk = await testDesk({ settings: { approval: { undo_seconds: 0 } } });
  const payment = { provider: "manual", reference: "From Quillon" };
  const { id: refund_id } = await addRefund(desk, await addOrder(desk, { id: "1", payment }));
  must(await approveRefund(desk, desk.manager, { refund_id, version: 1 }));
  must(await markPaid(desk, desk.manager, { refund_id, reference: "To Quillon" }));
  const { not_reached } = must(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL));
  await expect(addOrder(desk, { id: "1", payment, notes: "Changed" })).rejects.toThrow("erased");
  const left = matching(await rowsOf(desk), /Quillon|customer@example/);
  expect(left.map((row) => row.split(" ")[0]).sort()).toEqual(["AuditEntry", "LedgerEntry"]);
  expect(not_reached.join()).toContain("the audit log and the ledger");
});
