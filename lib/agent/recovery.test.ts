import { afterEach, expect, test, vi } from "vitest";
import { must } from "@/lib/domain/result";
import { runsWork } from "@/lib/jobs/runs";
import { stopRun } from "@/lib/runs/stop-run";
import {
  ANSWER,
  agentDesk,
  call,
  refundCall,
  thenAnswers,
  toolSteps,
} from "@/lib/testing/agent-desk";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";
import { acceptMessage } from "./accept-message";
import { answerMessage } from "./answer-message";
import { runsInFlight } from "./in-flight";
import { issueRefund } from "./tools/issue-refund";
import { workConversation } from "./work-conversation";

const NOTE_AND_REFUND = { calls: [["add_note", { note: "Broken." }], ...refundCall("A").calls] };
const GONE = Object.assign(new Error("The process died."), { code: "ECONNRESET" });

afterEach(() => vi.restoreAllMocks());

/**
 * The desk of a process that dies at its nth use of the database: nothing from then on is stored.
 */
function dyingAt(desk, nth) {
  let uses = 0;
  const mortal = (target) =>
    new Proxy(target, {
      get(client, key) {
        if (typeof key !== "string" || !/^\$(query|execute|transaction)/.test(key))
          return client[key];
        return async (first, ...rest) => {
          if (++uses >= nth) throw GONE;
          return client[key](key === "$transaction" ? (tx) => first(mortal(tx)) : first, ...rest);
        };
      },
    });
  return { ...desk, db: mortal(desk.db) };
}

async function takeUp(desk) {
  await runJobs(desk, runsWork);
  await runsInFlight();
}

test("a run that dies at any point is finished by the next process, with each effect made once", async () => {
  const { desk, model } = await agentDesk(({ messages }) => {
    const order_id = messages[1].content;
    return messages.length > 2
      ? ANSWER
      : { calls: [NOTE_AND_REFUND.calls[0], ["issue_refund", { order_id, reason: "damaged" }]] };
  });
  let died = 0;
  for (let nth = 1; died === nth - 1; nth += 1) {
    const order = await addOrder(desk);
    const callsBefore = model.requests.length;
    const { conversationId, runId } = must(
      await acceptMessage(desk, order.customerId, { text: order.id, request_id: order.id }),
    );
    await workConversation(dyingAt(desk, nth), conversationId).catch(() => died++);
    desk.clock.advance(10_000);
    await takeUp(desk);
    const run = await desk.db.run.findUnique({ where: { id: runId }, include: { steps: true } });
    expect(run).toMatchObject({
      stopReason: "completed",
      modelCalls: model.requests.length - callsBefore,
    });
    expect(run.steps.filter(({ charge }) => charge === "reserved")).toEqual([]);
    expect([
      await desk.db.note.count({ where: { runId } }),
      await desk.db.refund.count({ where: { runId } }),
    ]).toEqual([1, 1]);
    expect(await desk.db.message.count({ where: { runId, author: "assistant" } })).toBe(1);
  }
  expect(died).toBeGreaterThan(12);
  const { _sum } = await desk.db.run.aggregate({ _sum: { costNano: true } });
  expect(
    (await desk.db.dailySpend.aggregate({ where: { scope: "account" }, _sum: { usedNano: true } }))
      ._sum.usedNano,
  ).toBe(_sum.costNano);
});

test("a run found after its time is up ends interrupted, keeps its reservation as an estimate, and answers the customer", async () => {
  const { desk, model } = await agentDesk([ANSWER]);
  const { customerId } = await addOrder(desk);
  const { conversationId } = must(
    await acceptMessage(desk, customerId, { text: "Hello", request_id: "1" }),
  );
  const dying = { ...desk, model: { ...desk.model, complete: () => Promise.reject(GONE) } };
  await expect(workConversation(dying, conversationId)).rejects.toBe(GONE);
  desk.clock.advance(120_000);
  await takeUp(desk);
  const run = await desk.db.run.findFirst({ include: { steps: true } });
  expect(run).toMatchObject({
    stopReason: "interrupted",
    partial: true,
    costEstimated: true,
    costNano: run.steps[0].reservedNano,
  });
  expect(model.requests).toEqual([]);
  expect(await desk.db.message.findFirst({ where: { author: "desk" } })).toMatchObject({
    text: expect.stringContaining("interrupted"),
  });
});

test("staff stop a live run: its call is still charged, and nothing that it asks for is done", async () => {
  const shop = await agentDesk(async () => {
    must(await stopRun(shop.desk, shop.desk.support, (await shop.desk.db.run.findFirst()).id));
    return NOTE_AND_REFUND;
  });
  await addOrder(shop.desk, { id: "A" });
  const { run } = await shop.say("It broke.");
  expect(run).toMatchObject({
    stop_reason: "stopped",
    partial: true,
    steps: [{ kind: "model", cost_estimated: false }],
  });
  expect(Number(run.cost)).toBeGreaterThan(0);
  expect([await shop.desk.db.note.count(), await shop.desk.db.refund.count()]).toEqual([0, 0]);
});

test("a write that runs out of time after acting is undone, so trying again makes one effect", async () => {
  const { say, desk } = await agentDesk([refundCall("A"), refundCall("A"), ANSWER]);
  await addOrder(desk, { id: "A" });
  const act = issueRefund.run;
  vi.spyOn(issueRefund, "run").mockImplementationOnce(async (...given) => {
    await act(...given);
    desk.clock.advance(5000);
    return new Promise(() => {});
  });
  expect(toolSteps((await say("It broke.")).run)).toMatchObject([
    { result: { error: { code: "timeout" } } },
    { outcome: "ok" },
  ]);
  expect(await desk.db.refund.count()).toBe(1);
});

test("a request id sent five times at once makes one run, and with another body is a conflict", async () => {
  const { say, desk, model } = await agentDesk(thenAnswers(refundCall("A")), {
    database: hasServer ? "server" : "embedded",
  });
  await addOrder(desk, { id: "A" });
  const answers = await Promise.all(
    Array.from({ length: 5 }, () => say("It broke.", { request_id: "same" })),
  );
  expect(answers).toEqual(Array(5).fill(answers[0]));
  expect(model.requests).toHaveLength(2);
  expect(
    await answerMessage(desk, {
      customer_email: CUSTOMER_EMAIL,
      text: "Other words",
      request_id: "same",
    }),
  ).toMatchObject({
    kind: "conflict",
  });
});

test("messages that arrive during a run wait their turn, and each is answered", async () => {
  let live = 0;
  const shop = await agentDesk(
    async () => {
      live = Math.max(live, await shop.desk.db.run.count({ where: { state: "running" } }));
      return ANSWER;
    },
    { database: hasServer ? "server" : "embedded" },
  );
  const { conversation_id } = await shop.say("First");
  const answers = await Promise.all(
    ["Second", "Third", "Fourth"].map((text) => shop.say(text, { conversation_id })),
  );
  expect(answers.map(({ stop_reason }) => stop_reason)).toEqual(Array(3).fill("completed"));
  expect(live).toBe(1);
});

test("the model is silent while a person has the conversation, and another customer cannot write in it", async () => {
  const { say, desk, model } = await agentDesk([call("hand_off", { summary: "Wants a person." })]);
  const { conversation_id } = await say("A person, please.");
  await desk.db.conversation.update({
    where: { id: conversation_id },
    data: { takenOverById: desk.support.id },
  });
  expect((await say("Hello?", { conversation_id })).stop_reason).toBe("handed_off");
  expect(model.requests).toHaveLength(1);
  expect(
    await answerMessage(desk, {
      customer_email: "other@example.com",
      text: "Hi",
      request_id: "1",
      conversation_id,
    }),
  ).toMatchObject({
    kind: "not_found",
  });
});
