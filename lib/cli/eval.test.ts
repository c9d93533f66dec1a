import { execFileSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { evalCommand } from "@/lib/evals/eval-command";
import { ANSWER, refundCall } from "@/lib/testing/agent-desk";
import { listenOnLoopback } from "@/lib/testing/loopback";
import { startModelServer } from "@/lib/testing/model-server";
import { KETTLE_ORDER, sampleScenario } from "@/lib/testing/sample-scenario";
import { evaluate } from "./eval";

async function setUp(script, scenarios = [sampleScenario()]) {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-eval-"));
  const model = await startModelServer(script);
  const printed = [];
  for (const stream of ["log", "error"])
    vi.spyOn(console, stream).mockImplementation((line) => printed.push(line));
  onTestFinished(async () => {
    vi.restoreAllMocks();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
    await model.close();
  });
  const write = (name, content) => {
    writeFileSync(
      join(folder, name),
      typeof content === "string" ? content : JSON.stringify(content),
    );
    return join(folder, name);
  };
  write("scenarios.json", scenarios);
  const out = join(folder, "result.out");
  const run = (flags = {}) =>
    evaluate(
      [folder],
      { k: "1", maxCost: "1", inputPrice: "1", outputPrice: "4", out, ...flags },
      { ...process.env, ...model.env },
    );
  return {
    folder,
    model,
    printed,
    write,
    run,
    result: () => JSON.parse(readFileSync(out, "utf8")),
  };
}

test("one failure in k fails the eval, and pass^k but not all of pass^1", async () => {
  const usage = { input: 1000, output: 50 };
  const right = { ...refundCall("1001"), usage };
  const scenarios = [sampleScenario(), sampleScenario({ name: "Another" })];
  const { run, result, printed } = await setUp(
    [right, right, right, { ...ANSWER, usage }],
    scenarios,
  );
  expect(await run({ k: "2" })).toBe("failed");
  expect(result().summary).toMatchObject({
    trials: 4,
    trials_passed: 3,
    scenarios_passed: 1,
    missed_refunds: 1,
    wrong_proposals: 0,
  });
  expect(result().summary).toMatchObject({
    model_calls: 4,
    input_tokens: 4000,
    output_tokens: 200,
    cost: "0.0048",
    scripted: true,
  });
  expect(printed.join("\n")).toMatch(
    /\[4\/4] FAIL {2}Another[\s\S]*pass\^1 +75%[\s\S]*pass\^k +50%/,
  );
});

test("the spend cap holds across runs, and an eval that it ends does not pass", async () => {
  const { run, result, model } = await setUp([
    { ...refundCall("1001"), usage: { input: 10, output: 500 } },
  ]);
  // Each call costs 0.05 and could cost 0.06, so a third could pass the cap.
  expect(await run({ k: "10", inputPrice: "0", outputPrice: "100", maxCost: "0.155" })).toBe(
    "failed",
  );
  expect(model.requests).toHaveLength(2);
  expect(result().summary).toMatchObject({
    spent: "0.10",
    scenarios_decided: 0,
    trials: 2,
    trials_passed: 2,
    stopped: expect.stringContaining("$0.155"),
  });
});

test("no database, Stripe, mail server, collector or webhook in the environment is reached", async () => {
  const { run, folder, write } = await setUp([refundCall("1001")]);
  let reached = 0;
  const standIn = await listenOnLoopback((_request, response) => {
    reached += 1;
    response.end();
  });
  onTestFinished(standIn.close);
  const { host } = new URL(standIn.url);
  const services = {
    STRIPE_API_BASE: standIn.url,
    OTEL_EXPORTER_OTLP_ENDPOINT: standIn.url,
    STRIPE_SECRET_KEY: "sk_live_sample",
  };
  // The stand-in speaks neither protocol, so an eval that used these would fail.
  const stores = {
    DATABASE_URL: `postgresql://${host}/desk`,
    SMTP_URL: `smtp://${host}`,
    DATA_DIR: join(folder, "data"),
  };
  for (const [name, value] of Object.entries({ ...services, ...stores })) vi.stubEnv(name, value);
  expect(
    await run({
      settings: write("settings.in", { webhooks: { url: standIn.url, allow_private: true } }),
    }),
  ).toBe("passed");
  expect(reached).toBe(0);
  expect(existsSync(stores.DATA_DIR)).toBe(false);
});

test("a shop's settings go over the scenario's, so a changed rule shows what it breaks", async () => {
  const { run, result, write } = await setUp([refundCall("1001")]);
  const rules = [{ reason: "damaged", percent: 50, text: "Half." }];
  const model = {
    input_per_million: "1",
    cached_input_per_million: null,
    output_per_million: "1",
    paused: true,
  };
  const settings = write("settings.in", {
    version: 3,
    author: "Sample",
    mode: "workflow",
    model,
    policy: { rules },
  });
  expect(await run({ settings, inputPrice: undefined, outputPrice: undefined })).toBe("failed");
  expect(result()).toMatchObject({
    mode: "workflow",
    trials: [{ findings: [{ text: expect.stringContaining("£25.00") }, { kind: "missed" }] }],
  });
});

const DOWN = { raw: { status: 503, headers: { "retry-after": "0" }, body: "Unavailable" } };

test("an outage ends the eval early, and is told apart from a failure", async () => {
  const { run, result } = await setUp([DOWN]);
  expect(await run({ k: "10" })).toBe("outage");
  expect(result().summary).toMatchObject({ trials: 3, stopped: expect.stringContaining("server") });
});

test("a failure is not hidden by an outage after it", async () => {
  expect(await (await setUp([ANSWER, DOWN])).run({ k: "2" })).toBe("failed");
});

test("a scenario that cannot be set up is bad input", async () => {
  const refund = { order_id: "1001", reason: "damaged", items: [{ line_id: "1", quantity: 5 }] };
  const { run } = await setUp([ANSWER], [sampleScenario({ earlier_refunds: [refund] })]);
  expect(await run()).toBe("bad_input");
});

test("the console's command carries the desk's rules through a shell, as text", async () => {
  const rules = [{ reason: "damaged", percent: 50, text: `It's "half": $HOME \\ \`date\`.` }];
  const command = evalCommand({
    ...DEFAULT_SETTINGS,
    mode: "guided",
    policy: { ...DEFAULT_SETTINGS.policy, rules },
  });
  const words = execFileSync("sh", ["-c", `printf '%s\\n' ${command}`], { encoding: "utf8" })
    .trim()
    .split("\n");
  expect(existsSync(words[1])).toBe(true);
  const { run, result } = await setUp([refundCall("1001")]);
  await run({ settings: words.at(-1) });
  expect(result().trials[0].runs[0].reply).toContain("£25.00");
  expect(JSON.parse(words.at(-1)).policy.rules).toEqual(rules);
});

test.each([
  [{ k: "0" }, {}, "--k: must be a whole number"],
  [{ mode: "guided" }, {}, "--mode: must be auto, agent or workflow"],
  [{ inputPrice: undefined }, {}, "needs prices"],
  [{ maxCost: "lots" }, {}, "--max-cost: must be a decimal"],
  [{ out: "no/such/folder/result.json" }, {}, "cannot be written"],
  [{ upload: "refunds" }, {}, "--upload: must be"],
  [{ settings: "{oops" }, {}, "--settings cannot be read as JSON"],
  [
    {},
    { expect: { reply: { status_of: ["1001"] } } },
    "status_of: must be orders that have a refund",
  ],
  [{}, { name: "First" }, 'another scenario is named "First"'],
  [{}, { expect: { refund: [] } }, "scenario 2: expect: Unrecognized key"],
  [
    {},
    { expect: { refunds: [{ order_id: "7", amount: "1" }] } },
    "expect.refunds.0.order_id: must be one of the customer's orders",
  ],
  [
    {},
    { orders: [{ ...KETTLE_ORDER, placed_at: "yesterday" }] },
    "orders.0.placed_at: must be a time from the first message",
  ],
  [{}, { orders: [{ ...KETTLE_ORDER, paid: undefined }] }, "orders.0.paid: is required"],
  [{}, { orders: [{ ...KETTLE_ORDER, deliverd_at: "-1d" }] }, "orders.0: Unrecognized key"],
  [{}, { settings: { model: { input_per_million: "0" } } }, "settings: Unrecognized key"],
])("%o %o is refused before any call", async (flags, changes, message) => {
  const { run, model } = await setUp(
    [ANSWER],
    [sampleScenario({ name: "First" }), sampleScenario(changes)],
  );
  await expect(run(flags)).rejects.toThrow(message);
  expect(model.requests).toEqual([]);
});
