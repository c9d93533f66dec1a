import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { id, pageQuery } from "@/lib/domain/input/fields";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";
import { REFUND_STATUSES } from "@/lib/domain/refund-status";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { type RefundJson, refundJson } from "@/lib/refunds/refund-json";

export const refundsQuery = pageQuery.extend({
  order_id: id.optional(),
  status: z.enum(REFUND_STATUSES).optional(),
});

export async function listRefunds(
  tx: Tx,
  query: z.infer<typeof refundsQuery>,
): Promise<Page<RefundJson>> {
  const where = { orderId: query.order_id, status: query.status, ...beforeCursor(query) };
  return toPage(
    await tx.refund.findMany({ where, include: { customer: true }, ...newestFirst(query) }),
    query,
    refundJson,
  );
}

export async function getRefund(tx: Tx, refundId: string): Promise<Result<RefundJson>> {
  const refund = await tx.refund.findUnique({
    where: { id: refundId },
    include: { customer: true },
  });
  return refund
    ? ok(refundJson(refund))
    : refuse("not_found", "refund_not_found", `There is no refund "${refundId}".`);
}
