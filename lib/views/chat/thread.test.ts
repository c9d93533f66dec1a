import { expect, onTestFinished, test } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { workConversation } from "@/lib/agent/work-conversation";
import { must } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { startModelServer, type Turn } from "@/lib/testing/model-server";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { postMessage } from "@/lib/threads/post-message";
import { type ChatThread, chatThread } from "./thread";

test("the customer sees progress and a card, and none of the results, notes, verdicts or facts behind them", async () => {
  const turns: Turn[] = [
    {
      calls: [
        ["get_order", { order_id: "MADE-UP" }],
        ["get_order", { order_id: "4412" }],
        ["add_note", { note: "PRIVATE model note" }],
      ],
    },
    { calls: [["issue_refund", { order_id: "4412", reason: "damaged" }]] },
    { text: "I have asked our staff to look at it." },
  ];
  const seen: ChatThread[] = [];
  const model = await startModelServer(async (_request, number) => {
    seen.push(await look());
    return turns[number - 1] ?? {};
  });
  onTestFinished(model.close);
  const desk = await testDesk({
    env: model.env,
    settings: { mode: "agent", model: { input_per_million: "0", output_per_million: "0" } },
  });
  const { customerId } = await addOrder(desk, {
    id: "4412",
    notes: "PRIVATE order note",
    incidents: [{ text: "PRIVATE incident" }],
  });
  const { conversationId } = must(
    await acceptMessage(desk, customerId, { text: "My kettle is cracked.", request_id: "1" }),
  );
  const look = async () =>
    must(await chatThread(desk.db, { customerId, conversationId }, desk.clock.now()));

  await workConversation(desk, conversationId);
  const { id } = await desk.db.refund.findFirstOrThrow();
  must(
    await approveRefund(desk, desk.manager, {
      refund_id: id,
      version: 1,
      amount: "40.00",
      note: "PRIVATE staff note",
    }),
  );
  const last = await look();

  expect(seen[0]?.progress).toEqual(["Reading your message"]);
  expect(seen[1]?.progress).toEqual([
    "Looking up your order",
    "Looking up order 4412",
    "Making a note for our staff",
  ]);
  expect(last.progress).toBeNull();
  expect(last.data.flatMap(({ refund }) => refund ?? [])).toMatchObject([
    { status: "approved", amount: "£40.00", loweredFrom: "£50.00" },
  ]);
  expect(JSON.stringify([...seen, last])).not.toMatch(/PRIVATE|MADE-UP|verdict|facts/);
});

test("a long chat comes in pages with nothing lost or doubled, and only to its own customer", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk);
  const now = desk.clock.now();
  const { conversationId } = must(await askForPerson(desk, customerId, { request_id: "1" }));
  const texts = Array.from({ length: 199 }, (_, number) => `Message ${number}`);
  for (const text of texts)
    await postMessage(desk.db, {
      conversationId,
      author: "staff",
      staffId: desk.admin.id,
      text,
      createdAt: now,
    });

  const pages = [must(await chatThread(desk.db, { customerId, conversationId }, now))];
  for (let next = pages[0]?.next_cursor; next; next = pages.at(-1)?.next_cursor) {
    pages.push(
      must(await chatThread(desk.db, { customerId, conversationId, cursor: Number(next) }, now)),
    );
  }
  expect(pages.map(({ data }) => data.length)).toEqual([50, 50, 50, 50]);
  expect(pages.flatMap(({ data }) => data.map(({ text }) => text)).slice(0, -1)).toEqual(
    texts.toReversed(),
  );
  expect(JSON.stringify(pages)).not.toContain(desk.admin.email);

  const other = await addOrder(desk, { customer: { email: "other@example.com" } });
  expect(
    await chatThread(desk.db, { customerId: other.customerId, conversationId }, now),
  ).toMatchObject({ kind: "not_found" });
});

test("only an address that the desk gave is a link", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk);
  const place = { conversationId: "con_links", createdAt: desk.clock.now() };
  const { conversationId, createdAt } = place;
  await desk.db.conversation.create({
    data: { id: conversationId, customerId, title: "", createdAt },
  });
  const [url, planted] = ["https://desk.example.com/slip/key", "https://other.example.com"];
  const says = [saying("refund.reason_given", { reason: planted }), saying("return.slip", { url })];
  await postMessage(desk.db, { ...place, author: "assistant", text: planted });
  await postMessage(desk.db, { ...place, author: "desk", says });
  const { data } = must(await chatThread(desk.db, { customerId, conversationId }, createdAt));
  expect(data.map(({ links }) => links)).toEqual([[url], []]);
});
