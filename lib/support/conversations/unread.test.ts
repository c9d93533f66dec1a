import { expect, test } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { must } from "@/lib/domain/result";
import { ENGLISH } from "@/lib/domain/saying";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { postMessage } from "@/lib/threads/post-message";
import { conversationsOfCustomer } from "@/lib/views/chat/customer-lists";
import { conversationBegunBy } from "./find-sent";
import { submitForm } from "./submit-form";
import { markRead, unreadCount } from "./unread";

test("an answer puts its conversation first and unread, until its own customer has seen it", async () => {
  const desk = await testDesk();
  const { db } = desk;
  const { customerId } = await addOrder(desk);
  const other = await addOrder(desk, { customer: { email: "other@example.com" } });
  const begin = async (text: string) =>
    must(await acceptMessage(desk, customerId, { text, request_id: text })).conversationId;
  const conversationId = await begin("Older");
  await begin("Newer");
  const answer = () =>
    postMessage(db, { conversationId, author: "staff", text: "Hi", createdAt: desk.clock.now() });
  const listed = async () => {
    const first = await conversationsOfCustomer(db, customerId, { limit: 1 }, ENGLISH);
    const query = { limit: 1, cursor: first.next_cursor };
    const rest = await conversationsOfCustomer(db, customerId, query, ENGLISH);
    const rows = [...first.data, ...rest.data];
    expect(await unreadCount(db, customerId)).toBe(rows.filter(({ unread }) => unread).length);
    return rows.map(({ title, unread }) => (unread ? `${title}*` : title));
  };
  expect(await listed()).toEqual(["Newer", "Older"]);

  const [seen, seq] = [await answer(), await answer()];
  await markRead(db, { customerId, conversationId, seq: seen });
  await markRead(db, { customerId, conversationId, seq: seq + 1000 });
  await markRead(db, { customerId: other.customerId, conversationId, seq });
  expect(await listed()).toEqual(["Older*", "Newer"]);
  await markRead(db, { customerId, conversationId, seq });
  await markRead(db, { customerId, conversationId, seq: seen });
  expect(await listed()).toEqual(["Older", "Newer"]);

  expect(await conversationBegunBy(db, customerId, ["lost", "Older"])).toEqual({
    requestId: "Older",
    conversationId,
  });
  expect(await conversationBegunBy(db, other.customerId, ["Older"])).toBeNull();
});

test("a cancellation's refund shows where it was confirmed, and never in a stranger's chat", async () => {
  const desk = await testDesk();
  const placed = { status: "placed", delivered_at: null };
  const { customerId } = await addOrder(desk, { id: "A", ...placed });
  await addOrder(desk, { id: "B", ...placed });
  const other = await addOrder(desk, { customer: { email: "other@example.com" } });
  const ask = async (order_id: string, request_id: string) =>
    must(await submitForm(desk, customerId, { order_id, reason: "cancelled", request_id }))
      .conversationId;
  const cardAfter = async (orderId: string, confirmedIn: string) => {
    const change = await desk.db.orderChange.findFirstOrThrow({ where: { orderId } });
    const { refundId } = must(await confirmChange(desk, customerId, change.id, confirmedIn));
    const cards = await desk.db.message.findMany({ where: { refundId } });
    return cards.map(({ conversationId }) => conversationId);
  };
  await ask("A", "1");
  const second = await ask("A", "2");
  expect(await cardAfter("A", second)).toEqual([second]);

  const own = await ask("B", "3");
  const theirs = must(await acceptMessage(desk, other.customerId, { text: "Hi", request_id: "1" }));
  expect(await cardAfter("B", theirs.conversationId)).toEqual([own]);
});
