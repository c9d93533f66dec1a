import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { addOrder, addRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { customerHistory } from "@/lib/views/orders/customer-history";
import { noteOnCustomer, removeCustomerNote } from "./customer-notes";

test("a note is stored once, and shows on the customer's page and on their cases alone", async () => {
  const desk = await testDesk();
  const { customerId } = await addRefund(desk, await addOrder(desk));
  await addRefund(desk, await addOrder(desk));
  await addRefund(desk, await addOrder(desk, { customer: { email: "other@example.com" } }));
  const note = { customer_id: customerId, text: "Prefers mail.", request_id: "1" };
  must(await noteOnCustomer(desk, desk.manager, note));
  must(await noteOnCustomer(desk, desk.manager, note));
  const shown = [{ text: note.text, author: desk.manager.name }];
  expect((await customerHistory(desk.db, customerId, {}))?.notes).toMatchObject(shown);
  for (const found of await desk.db.case.findMany()) {
    const { customer } = must(await caseDetail(desk, desk.support, found.id));
    expect(customer.notes).toMatchObject(found.customerId === customerId ? shown : []);
  }
  const stored = await desk.db.staffNote.findFirstOrThrow();
  expect(await removeCustomerNote(desk, desk.support, stored)).toMatchObject({ kind: "forbidden" });
  must(await removeCustomerNote(desk, desk.manager, stored));
  expect(await desk.db.staffNote.count()).toBe(0);
});

test("erasure takes the notes, and no more can be added", async () => {
  const desk = await testDesk();
  const note = { customer_id: (await addOrder(desk)).customerId, text: "Prefers mail." };
  must(await noteOnCustomer(desk, desk.support, { ...note, request_id: "1" }));
  must(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL));
  expect(await noteOnCustomer(desk, desk.support, { ...note, request_id: "2" })).toMatchObject({
    code: "customer_erased",
  });
  expect(await desk.db.staffNote.count()).toBe(0);
});
