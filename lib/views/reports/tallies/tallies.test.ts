import fc from "fast-check";
import { expect, test } from "vitest";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later } from "@/lib/domain/clock";
import { addRun, addRuns } from "@/lib/testing/sample-runs";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { foldTallies } from "./fold-tallies";
import { percentile } from "./percentile";
import { addUp, readTallies } from "./read-tallies";

const EVER = { from: "1970-01-01", to: "2999-12-31" };

async function tallied(desk: Desk) {
  const tallies = await readTallies(desk.db, ["spend", "stop", "mode"], EVER);
  return Object.fromEntries(
    tallies.map(({ day, currency, sample, label, count, total }) => [
      `${day} ${currency} ${sample} ${label}`,
      { count, total },
    ]),
  );
}

async function computed(desk: Desk) {
  const sums: Record<string, { count: number; total: bigint }> = {};
  for (const run of await desk.db.run.findMany({ where: { state: "ended" } })) {
    const kind = `${run.currency} ${run.scripted}`;
    const spend = `${run.createdAt.toISOString().slice(0, 10)} ${kind} ${run.costEstimated ? "estimated" : "exact"}`;
    for (const key of [spend, `null ${kind} ${run.stopReason}`, `null ${kind} ${run.mode}`]) {
      sums[key] = {
        count: (sums[key]?.count ?? 0) + 1,
        total: (sums[key]?.total ?? 0n) + run.costNano,
      };
    }
  }
  return sums;
}

const runEvent = fc.record({
  daysAgo: fc.nat(3),
  currency: fc.constantFrom("USD", "INR"),
  scripted: fc.boolean(),
  mode: fc.constantFrom("agent", "workflow"),
  stopReason: fc.constantFrom(
    "completed" as const,
    "cost_limit" as const,
    "interrupted" as const,
    null,
  ),
  costNano: fc.bigInt(0n, 10n ** 12n),
  settledLateNano: fc.option(fc.bigInt(0n, 10n ** 12n), { freq: 2 }),
  foldBetween: fc.boolean(),
});

test("the totals equal a direct computation, through past days, late settlements and folds at any moment", async () => {
  const desk = await testDesk();
  for (const { daysAgo, stopReason, settledLateNano, foldBetween, ...columns } of fc.sample(
    runEvent,
    { numRuns: 60, seed: 1 },
  )) {
    const { id } = await addRun(desk, {
      ...columns,
      state: "running",
      createdAt: later(desk.clock.now(), -daysAgo * DAY_MS),
    });
    if (stopReason)
      await desk.db.run.update({ where: { id }, data: { state: "ended", stopReason } });
    if (foldBetween) await foldTallies(desk.db);
    if (settledLateNano !== null)
      await desk.db.run.update({
        where: { id },
        data: { costNano: settledLateNano, costEstimated: true },
      });
    expect(await tallied(desk)).toEqual(await computed(desk));
  }
  await foldTallies(desk.db);
  expect(await desk.db.tallyChange.count()).toBe(0);
  expect(await tallied(desk)).toEqual(await computed(desk));
  const bands = await readTallies(desk.db, ["run_cost"], EVER);
  const { _count, _sum } = await desk.db.run.aggregate({
    where: { state: "ended" },
    _count: true,
    _sum: { costNano: true },
  });
  expect(addUp(bands)).toEqual({ count: _count, total: _sum.costNano });
});

test("blanking a run's text writes no change, and a rolled-back end leaves none", async () => {
  const desk = await testDesk();
  const ended = await addRun(desk, { reply: "Done." });
  const running = await addRun(desk, { state: "running" });
  await foldTallies(desk.db);
  await desk.db.run.update({ where: { id: ended.id }, data: { reply: null } });
  const crash = desk.db.$transaction(async (tx) => {
    await tx.run.update({
      where: { id: running.id },
      data: { state: "ended", stopReason: "completed" },
    });
    throw new Error("crash");
  });
  await expect(crash).rejects.toThrow("crash");
  expect(await desk.db.tallyChange.count()).toBe(0);
});

test("a percentile is within a tenth of the true one, at every magnitude", async () => {
  const desk = await testDesk();
  const value = fc.nat(15).chain((digits) => fc.bigInt(0n, 10n ** BigInt(digits)));
  for (const values of fc.sample(fc.array(value, { minLength: 1, maxLength: 300, size: "max" }), {
    numRuns: 40,
    seed: 2,
  })) {
    const rows = await desk.db.$queryRaw<{ label: string; count: number; total: bigint }[]>`
      SELECT tally_band(value) AS label, count(*)::int, sum(value)::bigint AS total
      FROM unnest(${values.map(String)}::bigint[]) AS value GROUP BY 1`;
    for (const percent of [50, 95]) {
      const exact =
        values.toSorted((a, b) => Number(a - b))[Math.ceil((values.length * percent) / 100) - 1] ??
        0n;
      const found = percentile(rows, percent);
      expect(Math.abs(Number(found?.value) - Number(exact))).toBeLessThanOrEqual(
        Number(exact) / 10,
      );
      expect(found?.below).toBeLessThan(exact);
    }
  }
  expect(percentile([], 50)).toBeNull();
});

test.runIf(hasServer)(
  "runs that end while several processes fold are each counted once, in every reading",
  async () => {
    const desk = await testDesk({ database: "server" });
    const runs = await addRuns(desk, 60, { state: "running" });
    const readings: number[] = [];
    let ending = true;
    const repeat = async (work: () => Promise<unknown>) => {
      while (ending) await work();
    };
    const others = Promise.all([
      ...[1, 2, 3].map(() => repeat(() => foldTallies(desk.db))),
      repeat(async () => readings.push(addUp(await readTallies(desk.db, ["spend"], EVER)).count)),
    ]);
    for (let from = 0; from < runs.length; from += 6) {
      const ids = runs.slice(from, from + 6).map(({ id }) => id);
      await Promise.all(
        ids.map((id) =>
          desk.db.run.update({ where: { id }, data: { state: "ended", stopReason: "completed" } }),
        ),
      );
    }
    ending = false;
    await others;
    expect(readings).toEqual(readings.toSorted((a, b) => a - b));
    expect(await tallied(desk)).toEqual(await computed(desk));
  },
);

test.runIf(hasServer)("a run's end does not wait for another's open transaction", async () => {
  const desk = await testDesk({ database: "server" });
  const [first, second] = await addRuns(desk, 2, { state: "running" });
  const data = { state: "ended", stopReason: "completed" } as const;
  await desk.db.$transaction(async (slow) => {
    await slow.run.update({ where: { id: first?.id }, data });
    await desk.db.$transaction(async (tx) => {
      await tx.$executeRaw`SET LOCAL lock_timeout = 1000`;
      await tx.run.update({ where: { id: second?.id }, data });
    });
    await foldTallies(desk.db);
  });
  expect(addUp(await readTallies(desk.db, ["spend"], EVER)).count).toBe(2);
});
