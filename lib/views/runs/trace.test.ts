import { expect, test } from "vitest";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import { assistantActor, DESK } from "@/lib/domain/actor";
import { indentJson } from "@/lib/domain/indent-json";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { moveRefund } from "@/lib/refunds/move-refund";
import { settleRefund } from "@/lib/refunds/returns/settle-refund";
import { addRun } from "@/lib/testing/sample-runs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { postMessage } from "@/lib/threads/post-message";
import { trace } from "./trace";

const read = async (desk: Desk, runId: string, step?: number) =>
  must(await trace(desk.db, runId, { step }, desk.clock.now()));

test("a run is measured against the limits that it ran under, not today's", async () => {
  const desk = await testDesk({ settings: { limits: { cost: "2", steps: 8, seconds: 30 } } });
  const run = await addRun(desk, {
    cost: "1.68",
    modelCalls: 6,
    stopReason: "cost_limit",
    stopDetail: "Stopped before call 7.",
  });
  must(await updateSettings(desk, desk.manager, { limits: { cost: "9", steps: 99 } }));
  const { sentence, gauges, limitsOwner } = await read(desk, run.id);
  expect([sentence, limitsOwner]).toEqual([
    "Stopped before call 7.",
    expect.stringContaining(desk.admin.name),
  ]);
  expect(gauges).toMatchObject([
    { used: "$1.68", limit: "$2.00", stopped: true },
    { used: "6", limit: "8", stopped: false },
    {},
    { limit: "30 s" },
  ]);
  expect(await trace(desk.db, "run_0", {}, desk.clock.now())).toMatchObject({ kind: "not_found" });
});

test("a reply that never reached the chat is not shown as told", async () => {
  const desk = await testDesk();
  const { id: runId, conversationId, createdAt } = await addRun(desk, { reply: "Done." });
  expect(await read(desk, runId)).toMatchObject({ message: "The kettle leaks.", reply: null });
  await postMessage(desk.db, {
    conversationId,
    runId,
    author: "assistant",
    text: "Done.",
    createdAt,
  });
  expect(await read(desk, runId)).toMatchObject({ reply: "Done." });
});

test("the running cost and the calls' numbers carry on across pages of steps", async () => {
  const desk = await testDesk();
  const { id: runId, createdAt: startedAt } = await addRun(desk);
  const model = {
    kind: "model",
    charge: "charged",
    reservedNano: 30_000_000n,
    costNano: 10_000_000n,
  } as const;
  const steps = Array.from({ length: 104 }, (_, position) => ({
    ...{ runId, position, startedAt },
    ...(position % 2 === 0
      ? model
      : { kind: "tool" as const, callId: position === 1 ? null : "call_1" }),
  }));
  await desk.db.step.createMany({ data: steps });
  const first = await read(desk, runId);
  expect(first).toMatchObject({ earlier: null, later: 100, steps: { length: 100 } });
  expect(first.steps.filter((step) => step.byCode)).toMatchObject([{ position: 1 }]);
  const second = await read(desk, runId, 102);
  expect(second).toMatchObject({ earlier: 0, later: null });
  expect(second.steps[2]).toMatchObject({
    call: 52,
    reserved: "$0.03",
    cost: "$0.01",
    runningCost: "$0.52",
  });
});

test("a trace says who decided and what the ledger holds, also after a reversal and from a run that only repeated it", async () => {
  const desk = await testDesk();
  const order = await addOrder(desk);
  const [run, repeat] = [await addRun(desk), await addRun(desk)];
  const origin = {
    actor: assistantActor(run.id),
    source: "agent",
    runId: run.id,
    conversationId: run.conversationId,
  } as const;
  const { id } = await addRefund(desk, order, { origin });
  await desk.db.step.create({
    data: {
      runId: repeat.id,
      position: 0,
      kind: "tool",
      startedAt: repeat.createdAt,
      refundId: id,
    },
  });
  expect(await read(desk, run.id)).toMatchObject({
    refunds: [{ decider: null, paid: null }],
    cases: [{ kind: "refund", closedAt: null }],
  });
  must(
    await approveRefund(desk, desk.manager, {
      refund_id: id,
      version: 1,
      amount: "30.00",
      note: "Only the lid.",
    }),
  );
  const paid = must(await markPaid(desk, desk.support, { refund_id: id, reference: "bank-1" }));
  const { refunds, cases } = await read(desk, run.id);
  expect([refunds, cases]).toMatchObject([
    [{ decider: desk.manager.name, proposed: "£50.00", paid: "£30.00", repeat: false }],
    [],
  ]);
  expect(refunds[0]?.events).toMatchObject([
    { what: "Requested" },
    { what: "Approved", note: "Only the lid." },
    { what: "Paid", who: desk.support.name },
  ]);
  await desk.db.$transaction((tx) => moveRefund(desk, tx, paid, { to: "failed", actor: DESK }));
  expect((await read(desk, repeat.id)).refunds).toMatchObject([
    { status: "failed", paid: null, repeat: true },
  ]);
});

test("a trace says how a refund was settled", async () => {
  const desk = await testDesk();
  const { id: runId, conversationId } = await addRun(desk);
  const origin = { actor: assistantActor(runId), source: "agent", runId, conversationId } as const;
  const { id, version } = await addRefund(desk, await addOrder(desk), { origin });
  must(await settleRefund(desk, desk.manager, { refund_id: id, version, as: "replacement" }));
  expect((await read(desk, runId)).refunds).toMatchObject([
    { settledAs: "replacement", lapsed: false, paid: null },
  ]);
});

test("arguments are laid out only when that changes nothing of what the model sent", () => {
  expect(indentJson('{"a": 1}')).toBe('{\n  "a": 1\n}');
  for (const text of ['{"a":', '{"a":1,"a":2}', '{"a":12345678901234567890}'])
    expect(indentJson(text)).toBe(text);
});
