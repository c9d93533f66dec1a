import type { Step, Tx } from "@/lib/db/types";
import type { LiveRun } from "./live-run";

/**
 * `refused`: a guard said no. `error`: the call itself was broken, or failed. Only those two count
 * towards the breaker.
 */
export type ToolOutcome = "ok" | "already_done" | "not_due" | "refused" | "error";

export function isError({ outcome }: Pick<Step, "outcome">): boolean {
  return outcome === "refused" || outcome === "error";
}

/** The step in which code turns a model's reading of the message into a plan. */
export const READING = "reading";

export function isReading({ name, callId }: Pick<Step, "name" | "callId">): boolean {
  return name === READING && callId === null;
}

/** The tool calls that a model made, or that its reading led to. */
export function callsOf(steps: Step[]): Step[] {
  const first = steps.findIndex(({ kind }) => kind === "model");
  return steps.filter(
    (step, at) => first >= 0 && at > first && step.kind === "tool" && !isReading(step),
  );
}

export function loadSteps(tx: Tx, runId: string): Promise<Step[]> {
  return tx.step.findMany({ where: { runId }, orderBy: { position: "asc" } });
}

/** The run's next step, not yet stored. */
export function draftStep(
  run: LiveRun,
  fields: Pick<Step, "kind" | "startedAt"> & Partial<Step>,
): Step {
  return {
    runId: run.id,
    position: run.steps.length,
    durationMs: 0,
    outcome: null,
    charge: null,
    reservedNano: 0n,
    costNano: 0n,
    promptBytes: 0,
    inputTokens: 0,
    cachedTokens: 0,
    outputTokens: 0,
    providerRequestId: null,
    name: null,
    callId: null,
    arguments: null,
    result: null,
    says: null,
    refundId: null,
    ...fields,
  };
}

/**
 * False if the lease is gone or the position is taken. The caller must then roll back whatever the
 * tool did. A step that `changedNothing` does not wait for the disk: the run's next commit flushes
 * it, and if the database dies first, the step is taken again.
 */
export async function storeToolStep(
  tx: Tx,
  run: LiveRun,
  step: Step,
  { changedNothing = false } = {},
): Promise<boolean> {
  const stored = await tx.$executeRaw`
    INSERT INTO "Step" ("runId", position, kind, "startedAt", "durationMs", outcome, name, "callId",
      arguments, result, "refundId", says)
    SELECT id, ${step.position}::int, 'tool', ${step.startedAt}::timestamp, ${step.durationMs}::int,
      ${step.outcome}::text, ${step.name}::text,
      ${step.callId}::text, ${step.arguments}::text, ${step.result}::text, ${step.refundId}::text,
      ${step.says && JSON.stringify(step.says)}::jsonb
    FROM "Run" WHERE id = ${run.id} AND "leaseOwner" = ${run.leaseOwner} FOR SHARE
    ON CONFLICT DO NOTHING
    RETURNING CASE WHEN ${changedNothing}::boolean
      THEN set_config('synchronous_commit', 'off', true) END`;
  return stored > 0;
}
