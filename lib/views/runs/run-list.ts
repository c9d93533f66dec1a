import { z } from "zod";
import { customersAt } from "@/lib/access/customer-address";
import type { Run, StopReason, Tx } from "@/lib/db/types";
import { displayCost, isCost, toNano } from "@/lib/domain/cost";
import { currency, decimal, text } from "@/lib/domain/input/fields";
import type { Page } from "@/lib/domain/page";
import { STOP_NAMES } from "@/lib/domain/stop-reasons";
import {
  END_OF_TIME,
  idCursor,
  PAGE_ROWS,
  periodQuery,
  timelinePage,
  timesOf,
} from "@/lib/domain/timeline";

export const runListQuery = periodQuery.safeExtend({
  stop_reason: z
    .enum([...(Object.keys(STOP_NAMES) as StopReason[]), "running"], "is not a stop reason")
    .optional(),
  mode: text(40).optional(),
  task_class: text(100).optional(),
  /** An email address or an id. */
  customer: text(254).optional(),
  cost_above: decimal
    .refine(isCost, "must be at most 1000000000, with at most 9 decimals")
    .optional(),
  refund_reason: text(40).optional(),
  currency: currency.optional(),
  scripted: z.stringbool().optional(),
  estimated: z.stringbool().optional(),
  cursor: idCursor.optional(),
});

export type RunListQuery = z.infer<typeof runListQuery>;

type Listed = Pick<
  Run,
  | "id"
  | "createdAt"
  | "mode"
  | "taskClass"
  | "state"
  | "stopReason"
  | "partial"
  | "scripted"
  | "modelCalls"
> &
  Pick<Run, "costEstimated"> & { customerEmail: string; message: string | null };

export type RunRow = Listed & { cost: string; durationMs: number | null };

/** SQL in which `?` stands for the value. One without a value is left out. */
type Condition = [sql: string, value: unknown];

function conditionsOf(query: RunListQuery, customerId: string | undefined): Condition[] {
  const { gte, lt } = timesOf(query);
  const conditions: Condition[] = [
    ['"createdAt" >= ?', gte],
    ['"createdAt" < ?', lt],
    query.stop_reason === "running"
      ? ['"endedAt" IS NULL AND ?', true]
      : ['"stopReason" = ?::"StopReason"', query.stop_reason],
    ["mode = ?", query.mode],
    ['"taskClass" = ?', query.task_class],
    ['"customerId" = ?', customerId],
    ['"costNano" > ?', query.cost_above && toNano(query.cost_above)],

    ["currency = ?", query.currency],
    ["scripted = ?", query.scripted],
    ['"costEstimated" = ?', query.estimated],
  ];
  return conditions.filter(([, value]) => value !== undefined);
}

type Stored = Listed & Pick<Run, "costNano" | "currency" | "startedAt" | "endedAt">;

const NEWEST_FIRST = 'ORDER BY "createdAt" DESC, id DESC';
/** A reason that one run in this many has counts as common. */
const COMMON_ONE_IN = 10;

// Written out because a refund names its run without a relation, so Prisma cannot filter by its
// reason.
async function newestRuns(
  tx: Tx,
  conditions: Condition[],
  { cursor = END_OF_TIME, refund_reason: reason }: RunListQuery,
): Promise<Stored[]> {
  const limit = PAGE_ROWS + 1;
  const values = [cursor.at, cursor.key, ...conditions.map(([, value]) => value)];
  const filtered = `SELECT * FROM "Run" WHERE ("createdAt", id) < ($1, $2)
    ${conditions.map(([sql], index) => `AND ${sql.replace("?", () => `$${index + 3}`)}`).join(" ")}`;
  const newestOf = (source: string, ...more: unknown[]): Promise<Stored[]> =>
    tx.$queryRawUnsafe(
      `SELECT id, "createdAt", mode, "taskClass", state::text, "stopReason"::text, partial, scripted, "modelCalls",
         "costNano", currency, "costEstimated", "startedAt", "endedAt",
         (SELECT email FROM "Customer" WHERE "Customer".id = "customerId") AS "customerEmail",
         (SELECT left(text, 200) FROM "Message" WHERE seq = "messageSeq") AS message
       FROM ${source} ${NEWEST_FIRST} LIMIT ${limit}`,
      ...values,
      ...more,
    );
  if (reason === undefined) return newestOf(`(${filtered}) AS runs`);

  const hasReason = `id IN (SELECT "runId" FROM "Refund" WHERE reason = $${values.length + 1})`;
  const latest = await newestOf(
    `(${filtered} ${NEWEST_FIRST} LIMIT ${limit * COMMON_ONE_IN}) AS latest WHERE ${hasReason}`,
    reason,
  );
  // OFFSET 0 makes the planner join the two sets whole. Left alone, it tries each run in turn.
  return latest.length === limit
    ? latest
    : newestOf(`(${filtered} AND ${hasReason} OFFSET 0) AS matches`, reason);
}

export async function runList(tx: Tx, query: RunListQuery): Promise<Page<RunRow>> {
  const byEmail = query.customer ? (await customersAt(tx, query.customer.toLowerCase()))[0] : null;
  const runs = await newestRuns(tx, conditionsOf(query, byEmail?.id ?? query.customer), query);
  return timelinePage(
    runs,
    (run) => [run.createdAt, run.id],
    ({ costNano, currency, startedAt, endedAt, ...run }) => ({
      ...run,
      cost: displayCost(costNano, currency),
      durationMs: startedAt && endedAt && endedAt.getTime() - startedAt.getTime(),
    }),
  );
}
