import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { addOrder } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { askForPerson } from "./ask-for-person";
import { formInput } from "./inputs";
import { submitForm } from "./submit-form";

const database = hasServer ? "server" : "embedded";
const TWO_MUGS = { lines: [{ id: "1", name: "Mug", quantity: 2, unit_price: "25.00" }] };
const ONE_MUG = { items: [{ line_id: "1", quantity: 1 }] };

function send(desk: Desk, order: Pick<Order, "id" | "customerId">, changes: object = {}) {
  return submitForm(
    desk,
    order.customerId,
    formInput.parse({
      request_id: randomUUID(),
      order_id: order.id,
      reason: "damaged",
      ...changes,
    }),
  );
}

test("a form sent twice at once makes one refund, and leaves the request and its card in one conversation", async () => {
  const desk = await testDesk({ database });
  const order = await addOrder(desk, {
    id: "R-1",
    lines: [{ id: "1", name: "Bike", quantity: 4, unit: "hour", unit_price: "12.50" }],
  });
  const form = {
    request_id: "same",
    items: [{ line_id: "1", quantity: 1.5 }],
    words: "Flat tyre. My card is 4242 4242 4242 4242",
  };
  const [first, second] = await Promise.all([send(desk, order, form), send(desk, order, form)]);
  expect(second).toEqual(first);
  const { conversationId } = must(first);
  const refunds = await desk.db.refund.findMany();
  expect(refunds).toMatchObject([
    { amountMinor: 1875n, source: "guided", conversationId, status: "pending" },
  ]);
  expect(await desk.db.message.findMany({ orderBy: { seq: "asc" } })).toMatchObject([
    {
      author: "customer",
      text: expect.stringMatching(/order R-1 for 1.5 hours of Bike.*\[card ending 4242\]$/s),
    },
    { author: "desk", refundId: refunds[0]?.id },
  ]);
});

test("a repeat is the same refund until the customer says that it is another unit, while one is left", async () => {
  const desk = await testDesk({ database });
  const order = await addOrder(desk, TWO_MUGS);
  must(await send(desk, order, ONE_MUG));
  expect(must(await send(desk, order, ONE_MUG))).toMatchObject({
    outcome: "repeat",
    offersAnother: true,
  });
  expect(must(await send(desk, order, { items: [{ line_id: "1", quantity: 2 }] }))).toMatchObject({
    outcome: "repeat",
    offersAnother: false,
  });
  expect(await desk.db.refund.count()).toBe(1);
  expect(must(await send(desk, order, { ...ONE_MUG, additional: true }))).toMatchObject({
    outcome: "requested",
  });
  expect(must(await send(desk, order, ONE_MUG))).toMatchObject({
    outcome: "repeat",
    offersAnother: false,
  });
  expect((await desk.db.refund.findMany()).map(({ amountMinor }) => amountMinor)).toEqual([
    2500n,
    2500n,
  ]);
});

test("when nothing is due the rule is quoted, and asking for a person twice makes one case", async () => {
  const desk = await testDesk({ database });
  const order = await addOrder(desk);
  desk.clock.advance(40 * DAY_MS);
  const { conversationId, outcome } = must(await send(desk, order, { words: "It broke." }));
  expect(outcome).toBe("declined");
  expect(await desk.db.refund.count()).toBe(0);
  expect((await desk.db.message.findFirst({ where: { author: "desk" } }))?.text).toContain(
    "refunded in full within 30 days",
  );

  for (const request_id of ["first", "second"])
    must(
      await askForPerson(desk, order.customerId, { request_id, conversation_id: conversationId }),
    );
  expect(await desk.db.task.findMany({ where: { kind: "handoff" } })).toMatchObject([
    { conversationId, customerWords: expect.stringContaining("It broke.") },
  ]);
});

test("another customer's order or conversation looks like none, and a slip leaves nothing behind", async () => {
  const desk = await testDesk({ database });
  const mine = await addOrder(desk, TWO_MUGS);
  const theirs = await addOrder(desk, { customer: { email: "other@example.com" } });
  const { conversationId } = must(
    await askForPerson(desk, theirs.customerId, { request_id: "same" }),
  );
  expect(await send(desk, { ...mine, id: theirs.id })).toMatchObject({ code: "order_not_found" });
  expect(await send(desk, { ...mine, id: "missing" })).toMatchObject({ code: "order_not_found" });
  expect(await send(desk, mine, { conversation_id: conversationId })).toMatchObject({
    code: "conversation_not_found",
  });
  expect(await send(desk, mine, { items: [{ line_id: "1", quantity: 3 }] })).toMatchObject({
    code: "bad_quantity",
  });
  expect(await desk.db.conversation.count()).toBe(1);
  expect(await desk.db.refund.count()).toBe(0);
  expect(
    must(await askForPerson(desk, mine.customerId, { request_id: "same" })).conversationId,
  ).not.toBe(conversationId);
});

test("Cancelled on an order that has not been sent previews its cancellation, and opens no refund", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk, { status: "placed", delivered_at: null });
  expect(must(await send(desk, order, { reason: "cancelled" })).outcome).toBe("previewed");
  must(await send(desk, order, { reason: "cancelled" }));
  const changes = await desk.db.orderChange.findMany();
  expect(changes).toMatchObject([{ kind: "cancel", status: "preview", refundMinor: 5000n }]);
  expect(await desk.db.message.count({ where: { orderChangeId: changes[0].id } })).toBe(2);
  expect(await desk.db.refund.count()).toBe(0);
  must(await confirmChange(desk, order.customerId, changes[0].id));
  expect(await desk.db.task.count({ where: { kind: "order_change" } })).toBe(1);
});
