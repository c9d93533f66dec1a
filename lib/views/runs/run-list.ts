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

// Written out because a refund names its run without a relation, so Prisma cannot filter by its
// reason.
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
    ['id IN (SELECT "runId" FROM "Refund" WHERE reason = ?)', query.refund_reason],
    ["currency = ?", query.currency],
    ["scripted = ?", query.scripted],
    ['"costEstimated" = ?', query.estimated],
  ];
  return conditions.filter(([, value]) => value !== undefined);
}

export async function runList(tx: Tx, query: RunListQuery): Promise<Page<RunRow>> {
  const byEmail = query.customer ? (await customersAt(tx, query.customer.toLowerCase()))[0] : null;
  const conditions = conditionsOf(query, byEmail?.id ?? query.customer);
  const before = query.cursor ?? END_OF_TIME;
  const runs = await tx.$queryRawUnsafe<
    (Listed & Pick<Run, "costNano" | "currency" | "startedAt" | "endedAt">)[]
  >(
    `SELECT id, "createdAt", mode, "taskClass", state::text, "stopReason"::text, partial, scripted, "modelCalls",
       "costNano", currency, "costEstimated", "startedAt", "endedAt",
       (SELECT email FROM "Customer" WHERE "Customer".id = "customerId") AS "customerEmail",
       (SELECT left(text, 200) FROM "Message" WHERE seq = "messageSeq") AS message
     FROM "Run"
     WHERE ("createdAt", id) < ($1, $2) ${conditions.map(([sql], index) => `AND ${sql.replace("?", () => `$${index + 3}`)}`).join(" ")}
     ORDER BY "createdAt" DESC, id DESC LIMIT ${PAGE_ROWS + 1}`,
    before.at,
    before.key,
    ...conditions.map(([, value]) => value),
  );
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
