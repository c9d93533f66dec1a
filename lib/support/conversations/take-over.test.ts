import { expect, onTestFinished, test, vi } from "vitest";
import { acceptMessage } from "@/lib/agent/accept-message";
import { workConversation } from "@/lib/agent/work-conversation";
import { must } from "@/lib/domain/result";
import { runCommand } from "@/lib/support/cases/door";
import { startModelServer } from "@/lib/testing/model-server";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { handBack } from "./hand-back";

async function chatting(script = [{ text: "Hello." }]) {
  const model = await startModelServer(script);
  onTestFinished(model.close);
  const desk = await testDesk({
    env: model.env,
    settings: { mode: "agent", model: { input_per_million: "0", output_per_million: "0" } },
  });
  const { customerId } = await addOrder(desk, { id: "1" });
  const { conversationId: id } = must(
    await acceptMessage(desk, customerId, { text: "Hi", request_id: "first" }),
  );
  return {
    desk,
    model,
    id,
    async say(text) {
      must(await acceptMessage(desk, customerId, { text, request_id: text, conversation_id: id }));
      await workConversation(desk, id);
    },
    seen: async () => ({
      conversation_id: id,
      seen_seq: (await desk.db.message.aggregate({ _max: { seq: true } }))._max.seq,
    }),
  };
}

test("the model is silent from a takeover until the conversation is handed back", async () => {
  const { desk, model, id, say, seen } = await chatting();
  must(await runCommand(desk, desk.support, "takeOver", { conversation_id: id }));
  await say("Anyone there?");
  expect(model.requests).toHaveLength(0);
  expect(await desk.db.case.findMany()).toMatchObject([
    { kind: "handoff", assigneeId: desk.support.id, closedAt: null },
  ]);
  must(await handBack(desk, desk.support, await seen()));
  await say("One more thing");
  expect(model.requests).toHaveLength(1);
  expect(await desk.db.case.count({ where: { closedAt: null } })).toBe(0);
});

test("taking over stops a live run, whose late answer then does nothing", async () => {
  let answer = (_turn) => {};
  const { desk, model, id } = await chatting(() => new Promise((resolve) => (answer = resolve)));
  const working = workConversation(desk, id);
  await vi.waitFor(() => expect(model.requests).toHaveLength(1), 20_000);
  must(await runCommand(desk, desk.support, "takeOver", { conversation_id: id }));
  answer({ calls: [["issue_refund", { order_id: "1", reason: "damaged" }]] });
  await working;
  expect(await desk.db.run.findMany()).toMatchObject([{ stopReason: "stopped" }]);
  expect(await desk.db.refund.count()).toBe(0);
});

test("a reply takes over, is posted and mailed once, and waits for the customer", async () => {
  const { desk: plain, say, seen } = await chatting();
  const desk = { ...plain, mail: { send: async () => {} } };
  const reply = { ...(await seen()), request_id: "r", text: "Let me look." };
  expect(must(await runCommand(desk, desk.support, "replyInChat", reply))).toEqual({
    mailed: true,
  });
  must(await runCommand(desk, desk.support, "replyInChat", reply));
  expect([
    await desk.db.message.count({ where: { author: "staff" } }),
    await desk.db.mail.count(),
  ]).toEqual([1, 1]);
  expect(await desk.db.conversation.findFirst()).toMatchObject({ takenOverById: desk.support.id });
  expect(await desk.db.case.findMany()).toMatchObject([{ asideUntil: "customer_answers" }]);
  await say("Thanks");
  expect(await desk.db.case.findMany()).toMatchObject([{ asideUntil: null, closedAt: null }]);
});

test("a conversation cannot be closed over a message that staff have not seen", async () => {
  const { desk, id, say, seen } = await chatting();
  must(await runCommand(desk, desk.support, "takeOver", { conversation_id: id }));
  const before = await seen();
  await say("Wait, there is more");
  const goodbye = { request_id: "1", text: "Goodbye." };
  expect(await handBack(desk, desk.support, before)).toMatchObject({ code: "unseen_message" });
  expect(
    await runCommand(desk, desk.support, "replyInChat", { ...goodbye, ...before }),
  ).toMatchObject({
    code: "unseen_message",
  });
  expect(await desk.db.case.count({ where: { closedAt: null } })).toBe(1);
  expect(
    must(
      await runCommand(desk, desk.support, "replyInChat", {
        ...goodbye,
        ...(await seen()),
        request_id: "2",
      }),
    ),
  ).toEqual({ mailed: false });
  expect(
    await handBack(desk, desk.manager, { ...before, seen_seq: (await seen()).seen_seq - 1 }),
  ).toMatchObject({
    message: expect.stringContaining("has just answered: “Goodbye.”"),
  });
});
