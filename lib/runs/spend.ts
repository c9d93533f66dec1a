import type { Prisma, Step } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { utcDay } from "@/lib/domain/clock";
import { displayCost, toNano } from "@/lib/domain/cost";
import { type Ending, LEASE_LOST, type LiveRun } from "./live-run";

interface Reserving {
  held: boolean;
  paused: boolean;
  rows: number;
  /** The scope whose ceiling the call could pass. */
  full: string | null;
}

// One statement, so the rows that every run of the day shares are locked for no round trip.
// Locks go in one order everywhere: the run, the account, the customer.
async function tryReserving(desk: Desk, run: LiveRun, step: Step): Promise<Reserving> {
  const { daily_cost, customer_daily_cost } = run.settings.limits;
  const day = utcDay(step.startedAt);
  const [answer] = await desk.db.$queryRaw<[Reserving]>`
    WITH held AS (SELECT FROM "Run" WHERE id = ${run.id} AND "leaseOwner" = ${run.leaseOwner}
      FOR NO KEY UPDATE),
    spend AS (
      SELECT scope, "usedNano" + ${step.reservedNano}::bigint
        > CASE scope WHEN 'account' THEN ${toNano(daily_cost)}::bigint
          ELSE ${toNano(customer_daily_cost)}::bigint END AS over
      FROM "DailySpend" WHERE day = ${day} AND currency = ${run.currency}
        AND scope IN ('account', ${run.customerId}) AND EXISTS (SELECT FROM held)
      ORDER BY scope FOR UPDATE),
    answer AS (
      SELECT EXISTS (SELECT FROM held) AS held, count(*)::int AS rows, min(scope)
        FILTER (WHERE over) AS "full",
        (SELECT overrides @> '{"model": {"paused": true}}' FROM "SettingsVersion"
          ORDER BY version DESC LIMIT 1) AS paused
      FROM spend),
    allowed AS (SELECT FROM answer WHERE rows = 2 AND "full" IS NULL AND NOT paused),
    taken AS (
      UPDATE "DailySpend" SET "usedNano" = "usedNano" + ${step.reservedNano}::bigint
      WHERE day = ${day} AND currency = ${run.currency} AND scope IN ('account', ${run.customerId})
        AND EXISTS (SELECT FROM allowed)),
    counted AS (UPDATE "Run" SET "modelCalls" = "modelCalls" + 1
      WHERE id = ${run.id} AND EXISTS (SELECT FROM allowed)),
    journalled AS (
      INSERT INTO "Step" ("runId", position, kind, "startedAt", charge, "reservedNano",
        "promptBytes")
      SELECT ${run.id}::text, ${step.position}::int, 'model', ${step.startedAt}::timestamp,
        'reserved', ${step.reservedNano}::bigint, ${step.promptBytes}::int
      FROM allowed)
    SELECT * FROM answer`;
  return answer;
}

/**
 * Stores a model step as a reservation against both daily ceilings. Null means that the call may be
 * sent.
 */
export async function reserveCall(desk: Desk, run: LiveRun, step: Step): Promise<Ending | null> {
  const day = utcDay(step.startedAt);
  if (!run.steps.some(({ kind, startedAt }) => kind === "model" && utcDay(startedAt) === day)) {
    await desk.db.$executeRaw`
      INSERT INTO "DailySpend" (day, scope, currency, "usedNano")
      VALUES (${day}, 'account', ${run.currency}, 0),
        (${day}, ${run.customerId}, ${run.currency}, 0) ON CONFLICT DO NOTHING`;
  }
  const { held, paused, rows, full } = await tryReserving(desk, run, step);
  if (!held || rows !== 2) return LEASE_LOST;
  if (paused) return { reason: "handed_off", detail: "Handed to staff: the model was paused." };
  if (full === null) return null;
  const { daily_cost, customer_daily_cost } = run.settings.limits;
  const [whose, ceiling] =
    full === "account" ? ["the account's", daily_cost] : ["this customer's", customer_daily_cost];
  const number = run.steps.filter(({ kind }) => kind === "model").length + 1;
  return {
    reason: "daily_limit",
    detail: `Stopped before call ${number}: it could have passed ${whose} ceiling of ${displayCost(toNano(ceiling), run.currency)} a day.`,
  };
}

/**
 * Swaps a reservation for what `step` says the call cost, once. It needs no lease: the money is
 * spent whoever holds the run. It does not wait for the disk. The run's next commit flushes it, and
 * if the database dies first, the reservation stands. `sparesCustomer` books it to the account
 * alone, for a failure that is none of the customer's doing.
 */
export async function settleCall(
  desk: Desk,
  step: Step,
  { sparesCustomer = false } = {},
): Promise<void> {
  const day = utcDay(step.startedAt);
  await desk.db.$executeRaw`
    WITH settled AS (
      UPDATE "Step" SET charge = ${step.charge}::"Charge", "costNano" = ${step.costNano},
        outcome = ${step.outcome}, result = ${step.result},
        "inputTokens" = ${step.inputTokens}, "cachedTokens" = ${step.cachedTokens}, "outputTokens" = ${step.outputTokens},
        "durationMs" = ${step.durationMs}, "providerRequestId" = ${step.providerRequestId}
      WHERE "runId" = ${step.runId} AND position = ${step.position} AND charge = 'reserved'
      RETURNING *, set_config('synchronous_commit', 'off', true)),
    run AS (
      UPDATE "Run" r SET "costNano" = r."costNano" + s."costNano",
        "costEstimated" = r."costEstimated" OR s.charge = 'estimated',
        "inputTokens" = r."inputTokens" + s."inputTokens", "outputTokens" = r."outputTokens" + s."outputTokens"
      FROM settled s WHERE r.id = s."runId"
      RETURNING r."customerId", r.currency, s."costNano", s."reservedNano"),
    spend AS (
      SELECT d.day, d.scope, d.currency,
        CASE WHEN ${sparesCustomer}::boolean AND d.scope <> 'account' THEN 0
          ELSE run."costNano" END - run."reservedNano" AS change
      FROM "DailySpend" d, run
      WHERE d.day = ${day} AND d.currency = run.currency
        AND d.scope IN ('account', run."customerId") ORDER BY d.scope FOR UPDATE OF d)
    UPDATE "DailySpend" d SET "usedNano" = d."usedNano" + spend.change FROM spend
    WHERE d.day = spend.day AND d.scope = spend.scope AND d.currency = spend.currency`;
}

/** A call whose process died may have been sent, so its reservation stays, as estimated spend. */
export async function bookAbandonedCalls(desk: Desk, where: Prisma.StepWhereInput): Promise<void> {
  const result = JSON.stringify({
    error: {
      code: "interrupted",
      message: "The server stopped before this call's answer was stored.",
    },
  });
  for (const step of await desk.db.step.findMany({ where: { ...where, charge: "reserved" } })) {
    await settleCall(desk, {
      ...step,
      charge: "estimated",
      costNano: step.reservedNano,
      outcome: "interrupted",
      result,
    });
  }
}
