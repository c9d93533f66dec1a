import { expect, onTestFinished, test } from "vitest";
import { ensureCustomer } from "@/lib/orders/customers";
import { bodyOf, listenOnLoopback } from "@/lib/testing/loopback";
import { runJobs } from "@/lib/testing/run-jobs";
import { CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { tracesWork } from "./workers";

interface SentSpan {
  name: string;
  spanId: string;
  parentSpanId?: string;
  attributes: { key: string; value: object }[];
}

async function endedRun(env: Record<string, string> = {}, statuses: number[] = []) {
  const bodies: string[] = [];
  const types: unknown[] = [];
  const collector = await listenOnLoopback(async (request, response) => {
    if (request.url === "/v1/traces") bodies.push(await bodyOf(request));
    types.push(request.headers["content-type"]);
    response.writeHead(statuses.shift() ?? 200).end("{}");
  });
  onTestFinished(collector.close);
  const desk = await testDesk({ env: { OTEL_EXPORTER_OTLP_ENDPOINT: collector.url, ...env } });
  const createdAt = desk.clock.now();
  const { id: customerId } = await ensureCustomer(desk.db, CUSTOMER_EMAIL, createdAt);
  const { id: conversationId } = await desk.db.conversation.create({
    data: { id: "cnv_1", customerId, title: "Kettle", createdAt },
  });
  const { seq } = await desk.db.message.create({
    data: { conversationId, author: "customer", text: "My kettle leaks", createdAt },
  });
  const step = { startedAt: createdAt, durationMs: 20, outcome: "ok" };
  await desk.db.run.create({
    data: {
      ...{
        id: "run_1",
        conversationId,
        customerId,
        messageSeq: seq,
        createdAt,
        endedAt: createdAt,
        reply: "Sorry about the kettle",
      },
      ...{
        mode: "agent",
        taskClass: "refund",
        settingsVersion: 1,
        limitsOwner: "Defaults",
        model: "sample-model",
        currency: "USD",
      },
      state: "ended",
      stopReason: "completed",
      steps: {
        create: [
          {
            ...step,
            position: 0,
            kind: "model",
            inputTokens: 900,
            cachedTokens: 100,
            outputTokens: 30,
            result: "About the kettle",
          },
          {
            ...step,
            position: 1,
            kind: "tool",
            name: "add_note",
            arguments: '{"note":"A wet kettle"}',
            result: "{}",
          },
        ],
      },
    },
  });
  await desk.queue.enqueue(desk.db, "trace", "run_1");
  await runJobs(desk, tracesWork);
  return { desk, bodies, types };
}

test("a run reaches the collector as one trace under the GenAI names, with nobody's words", async () => {
  const { bodies } = await endedRun();
  const [run, chat, tool]: SentSpan[] = JSON.parse(bodies[0] ?? "").resourceSpans[0].scopeSpans[0]
    .spans;
  expect([run?.name, chat?.name, tool?.name]).toEqual([
    "invoke_agent refund-desk",
    "chat sample-model",
    "execute_tool add_note",
  ]);
  expect([chat?.parentSpanId, tool?.parentSpanId]).toEqual([run?.spanId, run?.spanId]);
  expect(chat?.attributes).toContainEqual({
    key: "gen_ai.usage.input_tokens",
    value: { intValue: 900 },
  });
  expect(bodies.join()).not.toMatch(/kettle|example\.com/i);
});

test("words go only when the capture variable is set", async () => {
  const { bodies } = await endedRun({ OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: "true" });
  for (const words of ["My kettle leaks", "Sorry about the kettle", "A wet kettle"])
    expect(bodies[0]).toContain(words);
});

test("a trace that the collector refuses is sent again with the same ids", async () => {
  const { desk, bodies } = await endedRun({}, [500]);
  desk.clock.advance(600_000);
  await runJobs(desk, tracesWork);
  expect(bodies).toHaveLength(2);
  expect(bodies[1]).toBe(bodies[0]);
});

test.each([
  [{ OTEL_EXPORTER_OTLP_PROTOCOL: "http/protobuf" }, [], ["application/x-protobuf"]],
  [{}, [415], ["application/json", "application/x-protobuf"]],
  [{ OTEL_SDK_DISABLED: "true" }, [], []],
])("with %o and the answers %o, a trace goes as %o", async (env, statuses, expected) => {
  expect((await endedRun(env, statuses)).types).toEqual(expected);
});
