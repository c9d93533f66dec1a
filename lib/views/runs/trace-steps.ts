import type { Run, Step, Tx } from "@/lib/db/types";
import { displayCost } from "@/lib/domain/cost";
import { type ReadingView, readingView } from "./reading";

/** A run's limits can be lifted far beyond what one page can hold. */
const STEPS_A_PAGE = 100;

type Copied =
  | "position"
  | "kind"
  | "name"
  | "outcome"
  | "charge"
  | "durationMs"
  | "arguments"
  | "result"
  | "providerRequestId";

export interface TraceStep
  extends Pick<Step, Copied | "inputTokens" | "cachedTokens" | "outputTokens"> {
  /** Which of the run's model calls it is, from 1. Null for a tool. */
  call: number | null;
  /** Code, not the model, called this tool. */
  byCode: boolean;
  reading: ReadingView | null;
  reserved: string;
  cost: string;
  runningCost: string;
}

export interface TraceSteps {
  steps: TraceStep[];
  /** The positions at which the pages before and after this one start. */
  earlier: number | null;
  later: number | null;
}

/** The page of steps that holds `position`. */
export async function traceSteps(
  tx: Tx,
  { id: runId, currency }: Run,
  position: number,
): Promise<TraceSteps> {
  const from = position - (position % STEPS_A_PAGE);
  const until = from + STEPS_A_PAGE;
  const rows = await tx.step.findMany({
    where: { runId, position: { gte: from, lte: until } },
    orderBy: { position: "asc" },
  });
  const before =
    from > 0
      ? await tx.step.aggregate({
          where: { runId, kind: "model", position: { lt: from } },
          _count: true,
          _sum: { costNano: true },
        })
      : null;
  let calls = before?._count ?? 0;
  let spentNano = before?._sum.costNano ?? 0n;
  const steps = rows
    .filter((step) => step.position < until)
    .map(
      ({
        runId: _run,
        promptBytes: _bytes,
        refundId: _refund,
        says: _says,
        startedAt: _at,
        callId,
        reservedNano,
        costNano,
        ...step
      }): TraceStep => {
        spentNano += costNano;
        return {
          ...step,
          call: step.kind === "model" ? ++calls : null,
          reading: readingView({ ...step, callId }),
          byCode: step.kind === "tool" && callId === null,
          reserved: displayCost(reservedNano, currency),
          cost: displayCost(costNano, currency),
          runningCost: displayCost(spentNano, currency),
        };
      },
    );
  return {
    steps,
    earlier: from > 0 ? from - STEPS_A_PAGE : null,
    later: rows.length > steps.length ? until : null,
  };
}
