import { z } from "zod";
import { customersAt } from "@/lib/access/customer-address";
import type { Case, Refund, Task, Tx } from "@/lib/db/types";
import { email, pageQuery } from "@/lib/domain/input/fields";
import { type Page, toPage } from "@/lib/domain/page";
import { ok, type Result } from "@/lib/domain/result";
import { findCase, NO_SUCH_CASE } from "@/lib/support/cases/lock-case";
import { STEPS, titleOf } from "./case-title";

export const caseJsonSchema = z.object({
  id: z.string(),
  version: z.int(),
  title: z.string(),
  stage: z.enum([...Object.values(STEPS).map(({ stage }) => stage), "awaiting_return", "closed"]),
  order_id: z.string().nullable(),
  conversation_id: z.string().nullable(),
  refund_ids: z.array(z.string()),
  escalated: z.boolean(),
  repay_by: z.iso.datetime().nullable(),
  waits_for: z.enum(["customer_answers", "goods_return"]).nullable(),
});

type CaseJson = z.infer<typeof caseJsonSchema>;

export const casesQuery = pageQuery.extend({ customer_email: email.optional() });

function stageOf({ closedAt, kind, asideUntil }: Case): string {
  if (closedAt) return "closed";
  return kind === "refund" && asideUntil === "goods_return" ? "awaiting_return" : STEPS[kind].stage;
}

async function jsonOf(tx: Tx, cases: Case[]): Promise<(found: Case) => CaseJson> {
  const tasks = await tx.task.findMany({
    where: { caseId: { in: cases.map(({ id }) => id) } },
    orderBy: { id: "asc" },
  });
  const ids = tasks.flatMap(({ refundId }) => refundId ?? []);
  const refunds = await tx.refund.findMany({
    where: { OR: [{ id: { in: ids } }, { replacesId: { in: ids } }] },
    orderBy: { id: "asc" },
  });
  return (found) => {
    const own = tasks.filter(({ caseId }) => caseId === found.id);
    const isOwn = ({ id, replacesId }: Refund): boolean =>
      own.some(({ refundId }) => refundId !== null && [id, replacesId].includes(refundId));
    return {
      id: found.id,
      version: found.version,
      title: titleOf(
        own.find(({ id }) => id === found.taskId) as Task,
        refunds.find(({ id }) => id === found.refundId),
      ),
      stage: stageOf(found),
      order_id: found.orderId,
      conversation_id: found.conversationId,
      refund_ids: refunds.filter(isOwn).map(({ id }) => id),
      escalated: found.escalated,
      repay_by: found.closedAt ? null : (found.repayBy?.toISOString() ?? null),
      waits_for: found.asideUntil,
    };
  };
}

/** The open ones, oldest first. */
export async function listCases(
  tx: Tx,
  query: z.infer<typeof casesQuery>,
): Promise<Page<CaseJson>> {
  const customers = query.customer_email && (await customersAt(tx, query.customer_email));
  const cases = await tx.case.findMany({
    where: {
      closedAt: null,
      id: { gt: query.cursor },
      ...(customers && { customerId: { in: customers.map(({ id }) => id) } }),
    },
    orderBy: { id: "asc" },
    take: query.limit + 1,
  });
  return toPage(cases, query, await jsonOf(tx, cases));
}

export async function getCase(tx: Tx, id: string): Promise<Result<CaseJson>> {
  const found = await findCase(tx, id);
  return found ? ok((await jsonOf(tx, [found]))(found)) : NO_SUCH_CASE;
}
