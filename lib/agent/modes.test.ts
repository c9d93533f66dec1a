import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";
import { ANSWER, agentDesk, call, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { addOrder, sampleOrder } from "@/lib/testing/samples";

const AUTO = { settings: { mode: "auto" } };
const line = (id, name) => ({ id, name, quantity: 1, unit_price: "25.00" });
const KETTLE = { items: [{ line_id: "1", quantity: 1 }] };

test.each([
  ["The kettle came broken.", refundCall("1001", KETTLE), 1],
  ["Order 1001 came broken.", refundCall("1001"), 1],
  [
    "Order 1001 came broken.",
    { calls: [...call("get_policy").calls, ...refundCall("1001").calls] },
    1,
  ],
  [
    "Order 1001 came broken.",
    { calls: [...call("search_help", { query: "parts" }).calls, ...refundCall("1001").calls] },
    2,
  ],
  ["What is your policy?", ANSWER, 1],
  ["The kettle and the toaster came broken.", refundCall("1001", KETTLE), 2],
  ["The kettle and the lamp came broken.", refundCall("1001", KETTLE), 2],
  ["Orders 1001 and 1002 came broken.", refundCall("1001"), 2],
  ["Everything came broken.", refundCall("1001"), 2],
  ["Alles kam kaputt an.", refundCall("1001"), 2],
  ["The kettle came broken.", call("get_order", { order_id: "1001" }), 2],
  ["The kettle came broken.", refundCall("nope"), 2],
])("auto answers %j in as few calls as are safe", async (text, turn, calls) => {
  const { say, desk, model } = await agentDesk(thenAnswers(turn), AUTO);
  await addOrder(desk, { id: "1001", lines: [line("1", "Kettle"), line("2", "Toaster")] });
  await addOrder(desk, { id: "1002", lines: [line("1", "Desk Lamp")] });
  expect((await say(text)).stop_reason).toBe("completed");
  expect(model.requests).toHaveLength(calls);
});

test("auto costs under a third of the agent, at a token for every four bytes", async () => {
  const costs = [];
  const walk = [call("list_orders"), call("get_policy"), refundCall("A"), ANSWER];
  for (const [mode, script] of [
    ["agent", walk],
    ["auto", [refundCall("A")]],
  ]) {
    const { say, desk } = await agentDesk(script, { settings: { mode } });
    await addOrder(desk, { id: "A" });
    costs.push(Number((await say("The kettle came broken.")).run.cost));
    expect(await desk.db.refund.count()).toBe(1);
  }
  expect(costs[1] * 3).toBeLessThan(costs[0]);
});

test("a workflow whose one call settles nothing hands over, and does not call again", async () => {
  const { say, model } = await agentDesk([call("get_policy")], { settings: { mode: "workflow" } });
  expect((await say("Hello")).stop_reason).toBe("handed_off");
  expect(model.requests).toHaveLength(1);
});

test("each prompt starts with the same bytes for every customer", async () => {
  const { say, desk, model } = await agentDesk(thenAnswers(call("get_policy")), AUTO);
  await addOrder(desk);
  await say("Hello");
  desk.clock.advance(86_400_000);
  await say("Good day", { customer_email: "other@example.com" });
  const starts = model.requests.map(({ tools, messages }) => JSON.stringify([tools, messages[0]]));
  expect(starts.slice(2)).toEqual(starts.slice(0, 2));
});

test("500 orders and 200 messages still make a bounded prompt, which holds the order that was named", async () => {
  const { say, desk, model } = await agentDesk([ANSWER], AUTO);
  await recordOrders(
    desk,
    Array.from({ length: 500 }, (_, number) =>
      must(parseOrder(sampleOrder({ id: `#${1000 + number}`, notes: "x".repeat(5000) }))),
    ),
  );
  const { conversation_id } = await say("Hello");
  const createdAt = desk.clock.now();
  await desk.db.message.createMany({
    data: Array.from({ length: 200 }, (_, number) => ({
      conversationId: conversation_id,
      author: number % 2 ? "assistant" : "customer",
      text: "y".repeat(1000),
      createdAt,
    })),
  });
  await say("About order 1003", { conversation_id });
  expect(JSON.stringify(model.requests[1]).length).toBeLessThan(20_000);
  expect(model.requests[1].messages.at(-1).content).toMatch(/^order #1003 /m);
});

test("a model that gives up after a refused request leaves the customer the form, and staff a case", async () => {
  const { say, desk } = await agentDesk(
    thenAnswers(refundCall("A", { items: [{ line_id: "9", quantity: 1 }] })),
    AUTO,
  );
  await addOrder(desk, { id: "A" });
  expect((await say("The kettle came broken.")).stop_reason).toBe("completed");
  expect(await desk.db.task.findMany()).toMatchObject([{ kind: "handoff" }]);
  expect(await desk.db.message.count({ where: { offersForm: true } })).toBe(1);
});
