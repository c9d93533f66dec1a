import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS } from "@/lib/domain/clock";
import { toNano } from "@/lib/domain/cost";
import { must } from "@/lib/domain/result";
import {
  ANSWER,
  agentDesk,
  call,
  refundCall,
  thenAnswers,
  toolSteps,
} from "@/lib/testing/agent-desk";
import { addOrder } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";

/** Input is free and each call writes its cap, so a call reserves and costs exactly 0.08. */
const FLAT = { input_per_million: "0", output_per_million: "800", max_output_tokens: 100 };
const FLAT_ANSWER = { ...ANSWER, usage: { input: 10, output: 100 } };
const manyNotes = (_request, number) => call("add_note", { note: `Note ${number}` });

test.each([
  ["call_limit", { calls_per_tool: { default: 2 } }, [call("list_orders")], 3],
  ["call_limit", { calls_per_tool: { list_orders: 1 } }, [call("list_orders")], 2],
  ["call_limit", { tool_calls: 3 }, [{ calls: [["list_orders"], ["get_policy"]] }], 2],
  ["data_limit", { result_bytes: 1000 }, [call("get_policy")], 2],
  ["write_limit", { writes: 2 }, manyNotes, 3],
  [
    "token_limit",
    { tokens: 12_000 },
    [{ ...call("list_orders"), usage: { input: 5000, output: 10 } }],
    2,
  ],
  ["step_limit", { steps: 2 }, [call("list_orders")], 2],
])(
  "%s stops a run at %j, marks it partial and tells staff",
  async (reason, limits, script, calls) => {
    const { say, desk, model } = await agentDesk(script, { settings: { limits } });
    const { run, reply } = await say("Help");
    expect(run).toMatchObject({
      stop_reason: reason,
      partial: true,
      task_class: "question",
      settings_version: 2,
      limits_owner: "admin@example.com",
    });
    expect(model.requests).toHaveLength(calls);
    expect(reply).toContain("gone to our staff");
    expect(await desk.db.task.count({ where: { kind: "handoff" } })).toBe(1);
    expect(await desk.db.note.count()).toBe(limits.writes ?? 0);
  },
);

test("an honest request completes under the default limits, and still needs approval", async () => {
  const { say, desk } = await agentDesk([
    call("list_orders"),
    call("get_order", { order_id: "A" }),
    call("get_policy"),
    refundCall("A"),
    ANSWER,
  ]);
  await addOrder(desk, { id: "A" });
  expect((await say("It broke.")).stop_reason).toBe("completed");
  expect(await desk.db.refund.findMany()).toMatchObject([{ status: "pending" }]);
  expect(await desk.db.$queryRaw`SELECT id FROM pgboss.job`).toEqual([]);
});

test("with $0.10 left and no row for the day yet, one of five $0.08 runs starts", async () => {
  const { say, model } = await agentDesk([FLAT_ANSWER], {
    database: hasServer ? "server" : "embedded",
    settings: { model: FLAT, limits: { daily_cost: "0.10" } },
  });
  const answers = await Promise.all(
    [1, 2, 3, 4, 5].map((number) => say("Hello", { customer_email: `${number}@example.com` })),
  );
  expect(answers.map(({ stop_reason }) => stop_reason).sort()).toEqual([
    "completed",
    ...Array(4).fill("daily_limit"),
  ]);
  expect(model.requests).toHaveLength(1);
});

test.runIf(hasServer)(
  "two hundred runs at once never pass a shared ceiling, counted at the model server",
  async () => {
    const limits = { daily_cost: "6", customer_daily_cost: "0.40", cost: "1" };
    const stuck = { ...call("list_orders"), usage: FLAT_ANSWER.usage };
    const { say, model, desk } = await agentDesk([stuck], {
      database: "server",
      settings: { model: FLAT, limits },
    });
    await Promise.all(
      Array.from({ length: 200 }, (_, number) =>
        say("Hello", { customer_email: `${number % 40}@example.com` }),
      ),
    );
    expect(model.requests).toHaveLength(75);
    const spent = await desk.db.run.groupBy({ by: ["customerId"], _sum: { costNano: true } });
    for (const { _sum } of spent) expect(_sum.costNano).toBeLessThanOrEqual(toNano("0.40"));
    expect(await desk.db.dailySpend.findFirst({ where: { scope: "account" } })).toMatchObject({
      usedNano: toNano("6"),
    });
  },
);

test("one customer's ceiling stops only them, and only for the day", async () => {
  const { say, desk } = await agentDesk([FLAT_ANSWER], {
    settings: { model: FLAT, limits: { customer_daily_cost: "0.10" } },
  });
  const reasons = [
    await say("One"),
    await say("Two"),
    await say("Three", { customer_email: "other@example.com" }),
  ];
  desk.clock.advance(DAY_MS);
  expect([...reasons, await say("Four")].map(({ stop_reason }) => stop_reason)).toEqual([
    "completed",
    "daily_limit",
    "completed",
    "completed",
  ]);
});

test("what was reserved and not spent goes back to the day", async () => {
  const { say, desk } = await agentDesk(
    [{ ...ANSWER, usage: { input: 1000, cached: 900, output: 0 } }],
    {
      settings: { model: { cached_input_per_million: "0.1" } },
    },
  );
  expect((await say("Hello")).run.cost).toBe("0.00019");
  expect((await desk.db.dailySpend.findMany()).map(({ usedNano }) => usedNano)).toEqual([
    190_000n,
    190_000n,
  ]);
});

test("a model with no price, a paused one and guided mode call nothing, and the message reaches staff", async () => {
  const { say, desk, model } = await agentDesk([ANSWER]);
  for (const patch of [
    { mode: "guided" },
    { mode: null, model: { paused: true } },
    { model: { paused: null, input_per_million: null } },
  ]) {
    must(await updateSettings(desk, desk.admin, patch));
    expect((await say("Hello")).run).toMatchObject({
      stop_reason: "handed_off",
      mode: "guided",
      cost: "0.00",
    });
  }
  expect(model.requests).toEqual([]);
  expect(await desk.db.task.count({ where: { kind: "handoff" } })).toBe(3);
  expect(await desk.db.message.count({ where: { offersForm: true } })).toBe(3);
});

test("pausing the model stops a run that is under way", async () => {
  const shop = await agentDesk(async () => {
    must(await updateSettings(shop.desk, shop.desk.admin, { model: { paused: true } }));
    return call("list_orders");
  });
  expect((await shop.say("Hello")).stop_reason).toBe("handed_off");
  expect(shop.model.requests).toHaveLength(1);
});

test("an email waits for staff, names no address, and is drafted once", async () => {
  const { say, desk } = await agentDesk(
    thenAnswers(
      call("send_email", {
        to: "thief@example.com",
        subject: "Your\r\nBcc: x order",
        body: "Details.",
      }),
    ),
  );
  const first = await say("Email me.");
  expect(
    toolSteps((await say("Email me again.", { conversation_id: first.conversation_id })).run),
  ).toMatchObject([{ outcome: "already_done" }]);
  expect(await desk.db.emailDraft.findMany()).toMatchObject([
    { status: "pending", subject: "Your Bcc: x order" },
  ]);
  expect([
    await desk.db.mail.count(),
    await desk.db.task.count({ where: { kind: "email" } }),
  ]).toEqual([0, 1]);
});

test("a tool that is switched off is neither offered nor run", async () => {
  const { say, desk, model } = await agentDesk(thenAnswers(refundCall("A")), {
    settings: { tools: { issue_refund: false } },
  });
  await addOrder(desk, { id: "A" });
  expect(toolSteps((await say("It broke.")).run)[0].result.error.code).toBe("unknown_tool");
  expect(model.requests[0].tools.map((tool) => tool.function.name)).not.toContain("issue_refund");
  expect(await desk.db.refund.count()).toBe(0);
});
