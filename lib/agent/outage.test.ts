import { expect, test } from "vitest";
import { toNano } from "@/lib/domain/cost";
import { sum } from "@/lib/domain/decimal";
import { must } from "@/lib/domain/result";
import { stopRun } from "@/lib/runs/stop-run";
import { ANSWER, agentDesk } from "@/lib/testing/agent-desk";

const DOWN = { raw: { status: 503, headers: { "retry-after": "0" }, body: "Unavailable" } };

test("an outage is called less and less, is booked to the account alone, and ends by itself", async () => {
  let turn = DOWN;
  const { desk, say, model } = await agentDesk(() => turn, {
    settings: { limits: { customer_daily_cost: "0.02" } },
  });
  const runs = [];
  const send = async () => runs[runs.push((await say("Hello")).run) - 1].stop_reason;
  const reasons = [];
  for (let message = 0; message < 9; message += 1) reasons.push(await send());
  expect(reasons).toEqual([...Array(3).fill("model_error"), ...Array(6).fill("handed_off")]);
  expect(model.requests).toHaveLength(6);

  desk.clock.advance(5000);
  expect(await send()).toBe("model_error");
  desk.clock.advance(5000);
  expect(await send()).toBe("handed_off");
  expect(model.requests).toHaveLength(7);
  const spend = await desk.db.dailySpend.findMany({ orderBy: { usedNano: "asc" } });
  expect(spend).toMatchObject([
    { usedNano: 0n },
    { scope: "account", usedNano: sum(runs.map(({ cost }) => toNano(cost))) },
  ]);

  turn = ANSWER;
  desk.clock.advance(5000);
  expect([await send(), await send()]).toEqual(["completed", "completed"]);
});

test("failures with answers between them are no outage", async () => {
  const { say, model } = await agentDesk((_seen, number) => (number % 2 ? DOWN : ANSWER), {
    settings: { limits: { retries: 0 } },
  });
  for (let message = 0; message < 8; message += 1) await say("Hello");
  expect(model.requests).toHaveLength(8);
});

test("a call that staff stop is recorded as stopped, not as a timeout", async () => {
  const shop = await agentDesk(async () => {
    const { id } = await shop.desk.db.run.findFirst();
    must(await stopRun(shop.desk, shop.desk.manager, id));
    shop.desk.clock.advance(10_000);
    return new Promise(() => {});
  });
  await shop.say("Hello");
  expect(await shop.desk.db.step.findMany()).toMatchObject([
    { outcome: "stopped", charge: "estimated" },
  ]);
});
