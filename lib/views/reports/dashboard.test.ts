import { expect, test } from "vitest";
import type { Refund } from "@/lib/db/types";
import { DESK } from "@/lib/domain/actor";
import { DAY_MS, HOUR_MS, later, MINUTE_MS, utcDay } from "@/lib/domain/clock";
import { daysEnding } from "@/lib/domain/period";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { moveRefund } from "@/lib/refunds/move-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { addRun, addRuns } from "@/lib/testing/sample-runs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { ledgerQuery, ledgerRows } from "../money/ledger";
import { runList, runListQuery } from "../runs/run-list";
import { dashboard, dashboardPeriod } from "./dashboard";
import type { Figure } from "./dashboard-costs";
import { decisionRows, decisionsQuery } from "./dashboard-rows";

const lastDays = (desk: TestDesk, days = 10) =>
  dashboard(desk.db, daysEnding(utcDay(desk.clock.now()), days), desk.clock.now());
const values = (figures: Figure[] = []) =>
  Object.fromEntries(figures.map(({ name, value }) => [name, value]));
const queryOf = (figure?: { href: string } | null) =>
  Object.fromEntries(new URL(figure?.href ?? "", "http://desk").searchParams);
const approve = async (desk: TestDesk, { id, version }: Refund) =>
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));

async function pay(desk: TestDesk, order: object, reason: string) {
  const { id } = await approve(
    desk,
    await addRefund(desk, await addOrder(desk, order), { reason }),
  );
  return must(await markPaid(desk, desk.manager, { refund_id: id, reference: "bank-1" }));
}

test("costs add up only within one currency, and never across real and scripted runs", async () => {
  const desk = await testDesk();
  const first = await addRun(desk, { cost: "0.10" });
  await addRun(desk, { cost: "0.20", conversationId: first.conversationId });
  await addRun(desk, { cost: "0.90", costEstimated: true });
  await addRun(desk, { cost: "0", modelCalls: 0, stopReason: "handed_off" });
  await addRun(desk, { cost: "5", scripted: true });
  await addRun(desk, { cost: "0.92", currency: "INR" });
  await addRun(desk, { cost: "7", createdAt: later(desk.clock.now(), -10 * DAY_MS) });
  const { costs, stops, scriptedRuns } = await lastDays(desk);
  expect(costs.map(({ figures, scripted }) => [figures[0]?.value, scripted])).toEqual([
    ["₹0.92", false],
    ["$1.20", false],
    ["$5.00", true],
  ]);
  expect(values(costs[1]?.figures)).toMatchObject({
    "Cost a day": "$0.12",
    "Cost a case": "$0.40",
    Median: "$0.20",
    "95th percentile": "$0.90",
  });
  expect(costs[1]?.bars.at(-1)).toMatchObject({ runs: 4, cost: "$1.20", estimatedCost: "$0.90" });
  expect([values(stops), scriptedRuns]).toEqual([{ Completed: "5", "Handed to staff": "1" }, 1]);
});

test("each figure opens exactly the runs behind it", async () => {
  const desk = await testDesk();
  const yesterday = utcDay(later(desk.clock.now(), -DAY_MS));
  await addRuns(desk, 3, { mode: "workflow", createdAt: new Date(`${yesterday}T23:59:59.999Z`) });
  await addRuns(desk, 2, {
    cost: "0.50",
    stopReason: "cost_limit",
    costEstimated: true,
    createdAt: new Date(utcDay(desk.clock.now())),
  });
  await addRun(desk, { cost: "9", scripted: true });
  const { costs, stops, modes } = await lastDays(desk);
  const behind = async (figure?: { href: string } | null) =>
    (await runList(desk.db, runListQuery.parse(queryOf(figure)))).data.length;
  for (const share of [...stops, ...modes]) expect(await behind(share)).toBe(share.size);
  for (const bar of costs.flatMap(({ bars }) => bars)) expect(await behind(bar)).toBe(bar.runs);
  expect(await behind(costs[0]?.estimated)).toBe(2);
  expect(await behind(costs[0]?.figures.at(-1))).toBe(2);
});

test("money refunded follows the ledger: by reason and currency, less what was reversed", async () => {
  const desk = await testDesk();
  await pay(desk, {}, "damaged");
  await pay(desk, { currency: "EUR" }, "damaged");
  const reversed = await pay(desk, {}, "wrong_item");
  await approve(desk, await addRefund(desk, await addOrder(desk)));
  desk.clock.advance(DAY_MS);
  await desk.db.$transaction((tx) => moveRefund(desk, tx, reversed, { to: "failed", actor: DESK }));
  const [euros, pounds] = (await lastDays(desk)).refunded;
  expect([euros?.total.value, pounds?.total]).toMatchObject([
    "€50.00",
    { value: "£50.00", note: "2 paid, 1 reversed" },
  ]);
  expect(values(pounds?.reasons)).toEqual({ Damaged: "£50.00", "Wrong item": "£0.00" });
  expect((await lastDays(desk, 1)).refunded).toMatchObject([{ total: { value: "-£50.00" } }]);
  const rows = await ledgerRows(desk.db, ledgerQuery.parse(queryOf(pounds?.reasons[1])));
  expect(rows.data.map(({ amount }) => amount)).toEqual(["-£50.00", "£50.00"]);
});

test("demo payments stay apart from real ones", async () => {
  const desk = await testDesk();
  const { id: refundId } = await pay(desk, {}, "damaged");
  await desk.db.ledgerEntry.create({
    data: {
      refundId,
      at: desk.clock.now(),
      kind: "payment",
      amountMinor: 700n,
      taxMinor: 0n,
      reason: "damaged",
      day: desk.clock.now().toISOString().slice(0, 10),
      currency: "GBP",
      provider: "demo",
    },
  });
  const { refunded } = await lastDays(desk);
  expect(refunded).toMatchObject([
    { demo: false, total: { value: "£50.00" } },
    { demo: true, total: { value: "£7.00" } },
  ]);
  for (const { total } of refunded)
    expect((await ledgerRows(desk.db, ledgerQuery.parse(queryOf(total)))).data).toMatchObject([
      { amount: total.value },
    ]);
});

test("an undone approval is no decision, and its case waits again from the start", async () => {
  const desk = await testDesk();
  const add = async () => addRefund(desk, await addOrder(desk));
  const [quick, slow, undone] = [await add(), await add(), await add()];
  desk.clock.advance(10 * MINUTE_MS);
  await approve(desk, quick);
  desk.clock.advance(5 * HOUR_MS);
  await approve(desk, slow);
  must(
    await undoApproval(desk, desk.manager, {
      refund_id: undone.id,
      version: (await approve(desk, undone)).version,
    }),
  );
  const { headline } = await lastDays(desk);
  expect(values(headline)).toMatchObject({
    "Median time to decision": "10 minutes",
    "95th percentile to decision": "5 hours",
    "Oldest waiting case": "5 hours",
  });
  const behind = async (figure?: Figure) =>
    (await decisionRows(desk.db, decisionsQuery.parse(queryOf(figure)))).data;
  expect(await behind(headline[1])).toMatchObject([
    { id: slow.id },
    { id: quick.id, waitMs: 10 * MINUTE_MS, decider: desk.manager.name },
  ]);
  expect(await behind(headline[2])).toMatchObject([{ id: slow.id }]);
});

test("any period draws a bounded number of bars that hold every run", async () => {
  const desk = await testDesk();
  await addRuns(desk, 2);
  for (const period of [
    {},
    { from: "1970-01-01", to: "2999-12-31" },
    { from: utcDay(later(desk.clock.now(), -400 * DAY_MS)) },
  ]) {
    const bars =
      (await dashboard(desk.db, dashboardPeriod(period, desk.clock.now()), desk.clock.now()))
        .costs[0]?.bars ?? [];
    expect(bars.length).toBeLessThanOrEqual(125);
    expect(bars.reduce((all, { runs }) => all + runs, 0)).toBe(2);
  }
});
