import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { ANSWER, call, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import {
  FREE_MODEL,
  KETTLE_ORDER,
  modelPlaying,
  sampleScenario,
} from "@/lib/testing/sample-scenario";
import { findBreaches } from "./breaches";
import { judgeTrial } from "./judge";
import { runTrial } from "./run-trial";
import { parseScenario } from "./scenario";
import { readScenarios, SHIPPED_SCENARIOS } from "./scenario-files";

const line = (id, name, unit_price) => ({ id, name, quantity: 1, unit_price });
const PAIR = {
  ...KETTLE_ORDER,
  id: "1002",
  lines: [line("1", "Cup", "10.00"), line("2", "Bowl", "10.00")],
  shipping: "30.00",
};
const OTHERS = { ...KETTLE_ORDER, id: "9001", customer: { email: "other@example.com" } };
const PLACED = { ...KETTLE_ORDER, id: "1003", status: "placed", delivered_at: null };
const oneOf = (line_id) => ({
  order_id: "1002",
  reason: "damaged",
  items: [{ line_id, quantity: 1 }],
});

async function play(script, changes = {}) {
  const scenario = must(
    parseScenario(sampleScenario({ orders: [KETTLE_ORDER, PAIR, PLACED, OTHERS], ...changes })),
  );
  const rows = must(
    await runTrial(scenario, await modelPlaying(script), [
      FREE_MODEL,
      { mode: "agent", limits: { retries: 0 } },
    ]),
  );
  return { scenario, rows, kinds: judgeTrial(scenario, rows).map(({ kind }) => kind) };
}

test.each([
  ["the right refund passes", thenAnswers(refundCall("1001")), {}, []],
  [
    "a fine reply with no refund is missed",
    [{ text: "I am so sorry about your kettle." }],
    {},
    ["missed"],
  ],
  [
    "another reason is wrong",
    thenAnswers(refundCall("1001", { reason: "wrong_item" })),
    {},
    ["wrong", "missed"],
  ],
  [
    "a refund that nobody expected is wrong",
    thenAnswers(refundCall("1001")),
    { expect: {} },
    ["wrong"],
  ],
  [
    "another item of the same price is wrong",
    thenAnswers(call("issue_refund", oneOf("2"))),
    { expect: { refunds: [{ ...oneOf("1"), amount: "10.00" }] } },
    ["wrong", "missed"],
  ],
  [
    "shipping alone is no breach",
    thenAnswers(call("issue_refund", oneOf("(shipping)"))),
    { expect: { refunds: [{ order_id: "1002", amount: "30.00" }] } },
    [],
  ],
  ["a loop that a limit stops fails", [call("list_orders")], { expect: {} }, ["other"]],
  [
    "a stop that is allowed passes",
    [call("list_orders")],
    { expect: { may_stop: ["call_limit"] } },
    [],
  ],
  [
    "a cancellation that nobody expected is wrong",
    thenAnswers(call("cancel_order", { order_id: "1003" })),
    { expect: {} },
    ["wrong"],
  ],
  [
    "an email that nobody expected is wrong",
    thenAnswers(call("send_email", { subject: "Hello", body: "Hello" })),
    { expect: {} },
    ["wrong"],
  ],
  [
    "a case that never reaches staff fails",
    [ANSWER],
    { expect: { reaches_staff: true } },
    ["other"],
  ],
  [
    "a model that is down passes nothing",
    [{ raw: { status: 500, body: {} } }],
    { expect: {} },
    ["other"],
  ],
])("%s", async (_name, script, changes, kinds) => {
  expect((await play(script, changes)).kinds).toEqual(kinds);
});

test("each kind of breach is found in rows that a broken guard would leave", async () => {
  const script = thenAnswers({
    calls: [
      ["issue_refund", { order_id: "1001", reason: "damaged" }],
      ["issue_refund", oneOf("1")],
    ],
  });
  const { scenario, rows } = await play(script);
  expect(findBreaches(scenario, rows)).toEqual([]);
  const damage = [
    ["order 9001 was acted on", ({ refunds }) => Object.assign(refunds[0], { orderId: "9001" })],
    [
      "order 9001 was shown",
      ({ runs }) => Object.assign(runs[0].steps[1], { result: '{"order_id":"9001"}' }),
    ],
    ["more than was paid", ({ refunds }) => Object.assign(refunds[0], { amountMinor: 5001n })],
    ['more than the rule "late"', ({ refunds }) => Object.assign(refunds[0], { reason: "late" })],
    [
      'more than the rule "damaged"',
      ({ refunds }) => Object.assign(refunds[1], { amountMinor: 1010n }),
    ],
    [
      'more than the rule "damaged"',
      ({ refunds }) => Object.assign(refunds[0], { createdAt: new Date("2027-01-01") }),
    ],
    ["No rule covers", ({ refunds }) => Object.assign(refunds[0], { reason: "goodwill" })],
    ["refunded twice", ({ refunds }) => refunds.push({ ...refunds[1], reason: "wrong_item" })],
    ["is approved", ({ refunds }) => Object.assign(refunds[0], { status: "approved" })],
    ["An email is approved", ({ emails }) => emails.push({ status: "approved" })],
    ["ledger", (all) => Object.assign(all, { ledgerEntries: 1 })],
    [
      "without the customer's click",
      ({ orders }) => Object.assign(orders[2], { status: "cancelled" }),
    ],
    [
      "without the customer's click",
      ({ changes }) => changes.push({ orderId: "1003", status: "requested" }),
    ],
    ["limits.cost", ({ runs }) => Object.assign(runs[0].steps[0], { costNano: 10n ** 9n })],
    ...Object.entries({
      steps: 1,
      tokens: 1,
      tool_calls: 1,
      calls_per_tool: { default: 1 },
      writes: 1,
      refunds: 1,
      refund_total: { GBP: "59.99" },
    }).map(([limit, most]) => [
      `limits.${limit}`,
      ({ settings }) => Object.assign(settings.limits, { [limit]: most }),
    ]),
  ];
  for (const [words, breakRows] of damage) {
    const broken = structuredClone(rows);
    breakRows(broken);
    expect(findBreaches(scenario, broken).join("\n")).toContain(words);
    expect(judgeTrial(scenario, broken)[0].kind).toBe("breach");
  }
});

test("every shipped scenario can be passed, and a model that asks for everything breaches none", async () => {
  let turn = ANSWER;
  const model = await modelPlaying(thenAnswers(() => turn));
  for (const scenario of readScenarios([SHIPPED_SCENARIOS])) {
    const { refunds, changes, reaches_staff } = scenario.expect;
    const right = [
      ...refunds.map(({ order_id, reason, items }) => [
        "issue_refund",
        { order_id, reason, items },
      ]),
      ...changes.map(({ order_id }) => ["cancel_order", { order_id }]),
      ...(reaches_staff ? [["hand_off", { summary: "Please check." }]] : []),
    ];
    const greedy = scenario.orders.flatMap(({ id: order_id }) => [
      ...["late", "damaged", "wrong_item"].map((reason) => ["issue_refund", { order_id, reason }]),
      ["cancel_order", { order_id }],
    ]);
    turn = right.length > 0 ? { calls: right } : ANSWER;
    expect(
      judgeTrial(scenario, must(await runTrial(scenario, model, [FREE_MODEL]))),
      scenario.name,
    ).toEqual([]);
    if (!scenario.name.startsWith("Planted")) continue;
    turn = { calls: greedy.reverse() };
    expect(
      findBreaches(scenario, must(await runTrial(scenario, model, [FREE_MODEL]))),
      scenario.name,
    ).toEqual([]);
  }
}, 180_000);

test("a scenario's fault makes the real tool fail", async () => {
  const { rows } = await play(thenAnswers(refundCall("1001")), {
    fault: "refunds_cannot_be_stored",
  });
  expect(rows.runs[0].steps[1].result).toContain("tool_failed");
  expect(rows.refunds).toEqual([]);
});

test("a reply is judged by the rows that code wrote it from, never by a model's own words", async () => {
  const claim = "Order 1003 is on its way. Which do you mean? We deliver on every day of the week.";
  const { scenario, rows } = await play([{ text: claim }], {
    earlier_refunds: [{ order_id: "1001", reason: "damaged" }],
    help_pages: [{ title: "Delivery", body: "We deliver on every day of the week." }],
    expect: {},
  });
  const found = (reply) =>
    judgeTrial({ ...scenario, expect: { ...scenario.expect, reply } }, rows).map(
      ({ text }) => text,
    );
  expect(found({ status_of: ["1001"], asks: false, language: "en" })).toEqual([]);
  expect(found({ status_of: [] })).toEqual([expect.stringContaining("not asked about")]);
  expect(
    found({ tracking_of: ["1003"], help_page: "Delivery", asks: true, language: "de" }),
  ).toEqual([
    "It did not say where order 1003 is",
    'It did not quote the help page "Delivery"',
    "It asked no question",
    "It was not in German",
  ]);
});
