import { expect, test } from "vitest";
import { updateStaff } from "@/lib/access/staff/update-staff";
import { must } from "@/lib/domain/result";
import { ANSWER, agentDesk } from "@/lib/testing/agent-desk";
import { CONNECTED } from "@/lib/testing/lived-in-desk";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { orderHistory } from "@/lib/views/orders/order-history";
import { writeFirst } from "./write-first";

async function written() {
  const { desk, model, say } = await agentDesk(() => ANSWER, { env: CONNECTED.env });
  const order = await addOrder(desk);
  const message = {
    customer_id: order.customerId,
    order_id: order.id,
    text: "Which colour?",
    request_id: "1",
  };
  expect(must(await writeFirst(desk, desk.support, message))).toEqual({ mailed: true });
  const { id: conversation_id } = await desk.db.conversation.findFirstOrThrow();
  return { desk, model, message, answer: () => say("Blue, please.", { conversation_id }) };
}

test("it is mailed once, and the answer is a case for its writer that no model reads", async () => {
  const { desk, model, message, answer } = await written();
  must(await writeFirst(desk, desk.support, message));
  expect(await desk.db.mail.findMany()).toMatchObject([{ to: CUSTOMER_EMAIL }]);
  expect(await desk.db.case.count()).toBe(0);
  expect((await orderHistory(desk.db, message.order_id))?.conversations).toHaveLength(1);
  await answer();
  await answer();
  expect(await desk.db.case.findMany()).toMatchObject([
    { assigneeId: desk.support.id, orderId: message.order_id, closedAt: null, asideUntil: null },
  ]);
  expect(model.requests).toHaveLength(0);
});

test("the answer goes to the queue if the writer has been disabled", async () => {
  const { desk, model, answer } = await written();
  must(await updateStaff(desk, desk.admin, { id: desk.support.id, disabled: true }));
  await answer();
  expect(await desk.db.case.findMany()).toMatchObject([{ assigneeId: null, closedAt: null }]);
  expect(model.requests).toHaveLength(0);
});

test("nobody is written to about another's order", async () => {
  const { desk, message } = await written();
  const { id } = await addOrder(desk, { customer: { email: "other@example.com" } });
  expect(
    await writeFirst(desk, desk.support, { ...message, order_id: id, request_id: "2" }),
  ).toMatchObject({ kind: "not_found" });
  expect(await desk.db.mail.count()).toBe(1);
});
