import { expect, test } from "vitest";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later, utcDay } from "@/lib/domain/clock";
import { parse } from "@/lib/domain/input/parse";
import { addRun, addRuns } from "@/lib/testing/sample-runs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { runList, runListQuery } from "./run-list";

const list = (desk: Desk, query: object) => runList(desk.db, runListQuery.parse(query));

test("each filter finds its run and no other", async () => {
  const desk = await testDesk();
  const old = later(desk.clock.now(), -5 * DAY_MS);
  const refunding = await addRun(desk);
  const { id } = await addRefund(desk, await addOrder(desk), { reason: "wrong_item" });
  await desk.db.refund.update({ where: { id }, data: { runId: refunding.id } });
  const cases = [
    [{ refund_reason: "wrong_item" }, refunding],
    [{ to: utcDay(old) }, await addRun(desk, { createdAt: old })],
    [{ stop_reason: "deadline" }, await addRun(desk, { stopReason: "deadline" })],
    [{ stop_reason: "running" }, await addRun(desk, { state: "running" })],
    [{ mode: "workflow" }, await addRun(desk, { mode: "workflow" })],
    [{ task_class: "it's $1?" }, await addRun(desk, { taskClass: "it's $1?" })],
    [{ customer: "Other@Example.com" }, await addRun(desk, { email: "other@example.com" })],
    [{ cost_above: "0.01" }, await addRun(desk, { cost: "0.010000001" })],
  ] as const;
  for (const [query, run] of cases)
    expect((await list(desk, query)).data).toMatchObject([{ id: run.id }]);
  expect((await list(desk, { customer: "nobody@example.com" })).data).toEqual([]);
});

test("pages go by the desk's clock, and neither skip nor repeat runs of the same instant", async () => {
  const desk = await testDesk();
  const present = await addRuns(desk, 52);
  const history = await addRun(desk, { createdAt: later(desk.clock.now(), -DAY_MS) });
  const first = await list(desk, {});
  const second = await list(desk, { cursor: first.next_cursor });
  expect([...first.data, ...second.data].map(({ id }) => id)).toEqual(
    [...present.toReversed(), history].map(({ id }) => id),
  );
  expect(second.next_cursor).toBeNull();
});

test.each([
  [{ from: "2026-02-30" }, "from: must be a date"],
  [{ from: "2026-12-02", to: "2026-12-01" }, "to: must not be before the first day"],
  [{ cost_above: "-1" }, "cost_above: must be a decimal"],
  [{ stop_reason: "bored" }, "stop_reason: is not a stop reason"],
  [{ cursor: "run_1" }, "cursor: is not from this list"],
])("the filter %o is refused by name", (query, message) => {
  expect(parse(runListQuery, query)).toMatchObject({
    ok: false,
    message: expect.stringContaining(message),
  });
});
