import type { Tx } from "@/lib/db/types";
import { refundLimit, writeLimit } from "@/lib/runs/limits";
import type { Ending } from "@/lib/runs/live-run";
import type { Session } from "./session";
import type { Tool } from "./tools/define-tool";

/**
 * Asked after a write and before its commit, because only then is it known whether the write was
 * new, and for how much. Refunds are counted from the rows, with those that a cancellation's
 * preview promises.
 */
export async function limitAfterWrite(
  { run, tools }: Session,
  tx: Tx,
  tool: Tool,
): Promise<Ending | null> {
  const earlier = run.steps.filter(
    (step) =>
      step.outcome === "ok" &&
      tools.some(({ name, risk }) => name === step.name && risk !== "read"),
  );
  const limit = writeLimit(run, earlier.length + 1);
  if (limit || tool.risk !== "consequential") return limit;
  const asked = await tx.$queryRaw<{ amountMinor: bigint; currency: string }[]>`
    SELECT "proposedMinor" AS "amountMinor", currency FROM "Refund"
    WHERE "runId" = ${run.id} AND source = 'agent'
    UNION ALL
    SELECT c."refundMinor", o.currency FROM "Order" o JOIN "OrderChange" c ON c."orderId" = o.id
    WHERE o."customerId" = ${run.customerId} AND c."runId" = ${run.id}
      AND c."refundMinor" IS NOT NULL`;
  return refundLimit(run, asked);
}
