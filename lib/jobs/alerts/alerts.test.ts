import { expect, test } from "vitest";
import { GET as listAlerts } from "@/app/api/console/alerts/route";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, utcDay } from "@/lib/domain/clock";
import { toNano } from "@/lib/domain/cost";
import { must } from "@/lib/domain/result";
import { callRoute } from "@/lib/testing/call-route";
import { runJobs } from "@/lib/testing/run-jobs";
import { addRun, addRuns } from "@/lib/testing/sample-runs";
import { testDesk } from "@/lib/testing/test-desk";
import { alertsWork } from "./check-alerts";
import { dismissAlerts } from "./dismiss-alerts";

async function sweep(desk: Desk) {
  await runJobs(desk, alertsWork);
  return desk.db.alert.findMany({ orderBy: { id: "asc" } });
}

test("a run far above the median alerts managers once, in the console and by mail", async () => {
  const desk = { ...(await testDesk()), mail: { send: async () => {} } };
  await addRuns(desk, 10);
  await addRun(desk, { cost: "0.05" });
  const costly = await addRun(desk, { cost: "0.06" });
  desk.clock.advance(DAY_MS);
  await sweep(desk);
  expect(await sweep(desk)).toMatchObject([
    {
      href: `/runs/${costly.id}`,
      text: "A run cost $0.06, over 5 times the median of about $0.01.",
    },
  ]);
  expect((await desk.db.mail.findMany()).map(({ to }) => to).sort()).toEqual(
    [desk.admin.email, desk.manager.email].sort(),
  );
});

test("a run is not compared with another currency, with scripted runs, with free runs or with too few", async () => {
  const desk = await testDesk();
  await addRuns(desk, 10, { scripted: true });
  await addRuns(desk, 10, { currency: "EUR" });
  await addRuns(desk, 10, { currency: "GBP", cost: "0" });
  await addRuns(desk, 3);
  await addRun(desk, { cost: "1" });
  await addRun(desk, { cost: "1", currency: "GBP" });
  expect(await sweep(desk)).toEqual([]);
});

test("a day of many costly runs ends in one alert for all of them", async () => {
  const desk = await testDesk({ settings: { alerts: { cost_times_median: 2 } } });
  await addRuns(desk, 12);
  await addRuns(desk, 6, { cost: "0.03" });
  await sweep(desk);
  await addRun(desk, { cost: "0.03" });
  expect(await sweep(desk)).toMatchObject([
    { kind: "costly_runs", href: expect.stringContaining("cost_above=0.02") },
  ]);
});

test("the daily ceiling alerts at its percentage, once, and again after it is raised", async () => {
  const desk = await testDesk({
    settings: { limits: { daily_cost: "10" }, alerts: { ceiling_percent: 90 } },
  });
  const row = { day: utcDay(desk.clock.now()), scope: "account", currency: "USD" };
  const spend = async (cost: string) => {
    const usedNano = toNano(cost);
    await desk.db.dailySpend.upsert({
      where: { day_scope_currency: row },
      create: { ...row, usedNano },
      update: { usedNano },
    });
    return sweep(desk);
  };
  expect(await spend("8.999999999")).toEqual([]);
  expect(await spend("9")).toMatchObject([
    { text: expect.stringContaining("$9.00 of the $10.00 ceiling") },
  ]);
  expect(await spend("9.5")).toHaveLength(1);
  must(await updateSettings(desk, desk.manager, { limits: { daily_cost: "20" } }));
  expect(await spend("18")).toHaveLength(2);
});

test("only managers read and dismiss alerts, and a dismissal is audited once", async () => {
  const desk = await testDesk();
  for (const key of ["seen", "unseen"])
    await raiseAlert(desk, desk.db, { key, kind: "sample", text: key, href: "/" });
  const input = {
    alert_ids: [(await desk.db.alert.findUniqueOrThrow({ where: { key: "seen" } })).id],
  };
  expect(await dismissAlerts(desk, desk.support, input)).toMatchObject({ kind: "forbidden" });
  expect([
    must(await dismissAlerts(desk, desk.manager, input)),
    must(await dismissAlerts(desk, desk.admin, input)),
  ]).toEqual([1, 0]);
  expect(await desk.db.auditEntry.findMany({ where: { action: "alert.dismissed" } })).toMatchObject(
    [{ actorId: desk.manager.id }],
  );
  expect((await callRoute(desk, listAlerts, { as: desk.manager })).body).toMatchObject({
    data: [{ text: "unseen" }],
  });
  expect(
    (await callRoute(desk, listAlerts, { as: desk.manager, query: "view=dismissed" })).body,
  ).toMatchObject({
    data: [{ text: "seen" }],
  });
  expect((await callRoute(desk, listAlerts, { as: desk.support })).status).toBe(403);
});
