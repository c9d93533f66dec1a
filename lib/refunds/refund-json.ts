import { z } from "zod";
import type { Customer, Refund, Tx } from "@/lib/db/types";
import type { Item } from "@/lib/domain/assess";
import { formatAmount } from "@/lib/domain/money";
import { PROVIDERS } from "@/lib/domain/payment-providers";
import type { Fact, Rule } from "@/lib/domain/policy";
import { REFUND_STATUSES } from "@/lib/domain/refund-status";
import { type Deduction, SETTLEMENTS } from "@/lib/domain/returns";

const itemSchema = z.object({
  line_id: z.string(),
  name: z.string(),
  quantity: z.number(),
  unit: z.string().optional(),
});

export const refundJsonSchema = z.object({
  id: z.string(),
  version: z.int(),
  order_id: z.string(),
  customer_email: z.string(),
  reason: z.string(),
  items: z.array(itemSchema),
  amount: z.string(),
  claimed_amount: z.string().nullable(),
  currency: z.string(),
  status: z.enum(REFUND_STATUSES),
  status_detail: z.string().nullable(),
  verdict: z.enum(["due", "check"]),
  facts: z.array(z.object({ text: z.string() })),
  unverified: z.boolean(),
  repay_by: z.iso.datetime().nullable(),
  run_id: z.string().nullable(),
  decided_by: z.string().nullable(),
  decided_at: z.iso.datetime().nullable(),
  provider: z.enum(PROVIDERS),
  provider_reference: z.string().nullable(),
  replaces_id: z.string().nullable(),
  return_id: z.string().nullable(),
  split_from_id: z.string().nullable().describe("The refund that this is the rest of."),
  deductions: z.array(z.object({ reason: z.string(), amount: z.string() })),
  wish: z.enum(SETTLEMENTS).nullable(),
  wish_note: z.string().nullable(),
  consent_at: z.iso.datetime().nullable(),
  settled_as: z.enum(SETTLEMENTS).nullable(),
  settlement_reference: z.string().nullable(),
  created_at: z.iso.datetime(),
});

export type RefundItem = z.infer<typeof itemSchema>;
export type RefundJson = z.infer<typeof refundJsonSchema>;

export function itemsOf(refund: Pick<Refund, "items">): RefundItem[] {
  return refund.items as RefundItem[];
}

/** What the asker named. Null is all that was left. An old row does not say, and gives undefined. */
export function askedItems(refund: Pick<Refund, "asked">): Item[] | null | undefined {
  return (refund.asked as { items: Item[] | null } | null)?.items;
}

export function deductionsOf(refund: Pick<Refund, "deductions">): Deduction[] {
  return refund.deductions as Deduction[];
}

/** Null for goodwill, which has no rule. */
export function ruleOf(refund: Pick<Refund, "rule">): Rule | null {
  const rule = refund.rule as Partial<Rule>;
  return rule.reason ? (rule as Rule) : null;
}

export function factsOf(refund: Pick<Refund, "facts">): Fact[] {
  return refund.facts as unknown as Fact[];
}

export function refundJson(refund: Refund & { customer: Pick<Customer, "email"> }): RefundJson {
  return {
    id: refund.id,
    version: refund.version,
    order_id: refund.orderId,
    customer_email: refund.customer.email,
    reason: refund.reason,
    items: itemsOf(refund),
    amount: formatAmount(refund.amountMinor, refund.currency),
    claimed_amount:
      refund.claimedMinor === null ? null : formatAmount(refund.claimedMinor, refund.currency),
    currency: refund.currency,
    status: refund.status,
    status_detail: refund.statusDetail,
    verdict: refund.verdict,
    facts: factsOf(refund).map(({ text }) => ({ text })),
    unverified: refund.unverified,
    repay_by: refund.repayBy?.toISOString() ?? null,
    run_id: refund.runId,
    decided_by: refund.decidedById,
    decided_at: refund.decidedAt?.toISOString() ?? null,
    provider: refund.provider,
    provider_reference: refund.providerReference,
    replaces_id: refund.replacesId,
    return_id: refund.returnId,
    split_from_id: refund.splitFromId,
    deductions: deductionsOf(refund),
    wish: refund.wish,
    wish_note: refund.wishNote,
    consent_at: refund.consentAt?.toISOString() ?? null,
    settled_as: refund.settledAs,
    settlement_reference: refund.settlementReference,
    created_at: refund.createdAt.toISOString(),
  };
}

/** For a refund that was read without its customer. */
export async function readRefundJson(tx: Tx, refund: Refund): Promise<RefundJson> {
  const [customer] = await tx.$queryRaw<[Pick<Customer, "email">]>`
    SELECT email FROM "Customer" WHERE id = ${refund.customerId}`;
  return refundJson({ ...refund, customer });
}
