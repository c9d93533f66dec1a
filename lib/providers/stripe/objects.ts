import { z } from "zod";
import { max, sumAmounts } from "@/lib/domain/decimal";
import { clip, storable } from "@/lib/domain/words";
import type { Payment, PaymentOnRecord, ProviderEvent, ProviderRefund } from "../payouts";
import { fromStripeAmount } from "./amounts";

// Only the fields that the desk reads, and few are required: older API versions and stand-ins leave
// others out.

const word = z.string().overwrite((value) => clip(storable(value), 255));
const amount = z.number().int().min(0);
const currency = word.toUpperCase();
const idOrObject = z.union([word, z.object({ id: word }).transform(({ id }) => id)]).nullish();
const ofPayment = { payment_intent: idOrObject, charge: idOrObject };

export const stripeRefund = z.object({
  id: word,
  amount,
  currency: currency.nullish(),
  status: word.nullish(),
  created: z.number().nullish(),
  metadata: z.object({ refund_id: word.nullish() }).nullish(),
  failure_reason: word.nullish(),
  pending_reason: word.nullish(),
  ...ofPayment,
});

export const stripeDispute = z.object({
  status: word.nullish(),
  is_charge_refundable: z.boolean().nullish(),
  payment_method_details: z
    .object({ card: z.object({ case_type: word.nullish() }).nullish() })
    .nullish(),
  ...ofPayment,
});

/** Of a Connect payment, which was passed on to another account. */
const transferData = z.object({}).nullish();

export const stripeCharge = z.object({
  id: word.nullish(),
  currency: currency.nullish(),
  status: word.nullish(),
  amount: amount.nullish(),
  amount_captured: amount.nullish(),
  amount_refunded: amount.nullish(),
  captured: z.boolean().nullish(),
  disputed: z.boolean().nullish(),
  transfer: idOrObject,
  transfer_data: transferData,
  payment_intent: idOrObject,
});

export const stripeIntent = z.object({
  currency,
  status: word.nullish(),
  amount,
  amount_received: amount.nullish(),
  latest_charge: z
    .union([stripeCharge, word.transform((id) => stripeCharge.parse({ id }))])
    .nullish(),
});

export const stripeEvent = z.object({
  id: word,
  type: word,
  data: z.object({ object: z.object({ id: word.nullish(), ...ofPayment }) }),
});

export function stripeList<Item extends z.ZodType>(
  item: Item,
): z.ZodType<{ data: z.output<Item>[]; has_more?: boolean | null }> {
  return z.object({ data: z.array(item), has_more: z.boolean().nullish() });
}

type StripeRefund = z.output<typeof stripeRefund>;
type StripeDispute = z.output<typeof stripeDispute>;
export type StripeCharge = z.output<typeof stripeCharge>;

const PREVENTED =
  "Stripe prevented a dispute over this payment, and the customer may have had their money back that way. Check the dispute in Stripe.";
const INQUIRY =
  "The customer's bank is asking about this payment, and Stripe does not say that it can be refunded.";
const TRANSFERRED =
  "This payment was passed on to a connected account, and a refund from here would come out of your own balance. Refund it in Stripe, where you can reverse the transfer.";

/** Over with the money still ours, or only a question. Any other status is a chargeback. */
function isNoChargeback({ status }: StripeDispute): boolean {
  return /^(won|prevented|warning_.*)$/.test(status ?? "");
}

function holdOf(dispute: StripeDispute): string | null {
  const { status, is_charge_refundable: refundable } = dispute;
  if (status === "prevented") {
    // In a resolution, the card network has repaid the customer, with no refund in the record.
    const resolved = dispute.payment_method_details?.card?.case_type === "resolution";
    return resolved || refundable !== true ? PREVENTED : null;
  }
  const isOpenInquiry = status?.startsWith("warning_") && status !== "warning_closed";
  return isOpenInquiry && refundable !== true ? INQUIRY : null;
}

function present(ids: (string | null | undefined)[]): string[] {
  return ids.filter((id) => typeof id === "string");
}

export function toProviderRefund(
  refund: StripeRefund,
  expectedCurrency: string | null = null,
): ProviderRefund {
  const { id, status, created } = refund;
  const currency = refund.currency ?? expectedCurrency;
  const ended = status === "failed" || status === "canceled";
  const reason = ended ? refund.failure_reason : refund.pending_reason;
  return {
    id,
    refundId: refund.metadata?.refund_id ?? null,
    amountMinor: currency ? fromStripeAmount(refund.amount, currency) : BigInt(refund.amount),
    currency,
    status: status === "succeeded" ? status : ended ? "failed" : "pending",
    reason: reason ?? (status === "canceled" || status === "requires_action" ? status : null),
    createdAt: created ? new Date(created * 1000) : null,
    paymentReferences: present([refund.payment_intent, refund.charge]),
  };
}

/** An intent and its latest charge, as one charge. */
export function chargeOfIntent({
  latest_charge,
  ...intent
}: z.output<typeof stripeIntent>): StripeCharge {
  return {
    ...latest_charge,
    ...intent,
    amount_captured: intent.amount_received ?? latest_charge?.amount_captured,
  };
}

export function toPayment(
  onRecord: PaymentOnRecord,
  charge: StripeCharge,
  listed: StripeRefund[],
  disputes: StripeDispute[],
): Payment {
  const currency = charge.currency ?? onRecord.currency;
  const ids = present([onRecord.reference, charge.id, charge.payment_intent]);
  const isOfPayment = (object: StripeDispute): boolean => {
    const named = present([object.payment_intent, object.charge]);
    return named.length === 0 || named.some((id) => ids.includes(id));
  };
  const refunds = listed.filter(isOfPayment).map((refund) => toProviderRefund(refund, currency));
  const ownDisputes = disputes.filter(isOfPayment);
  const collected = charge.captured !== false && (charge.status ?? "succeeded") === "succeeded";
  const refundedMinor = fromStripeAmount(charge.amount_refunded ?? 0, currency);
  return {
    currency,
    receivedMinor: collected
      ? fromStripeAmount(charge.amount_captured ?? charge.amount ?? 0, currency)
      : 0n,
    // A charge stays marked as disputed after the dispute is won.
    disputed: ownDisputes.length > 0 ? !ownDisputes.every(isNoChargeback) : !!charge.disputed,
    hold:
      charge.transfer || charge.transfer_data
        ? TRANSFERRED
        : (ownDisputes.map(holdOf).find(Boolean) ?? null),
    refunds,
    unlistedMinor: max(0n, refundedMinor - sumAmounts(refunds)),
  };
}

export function toProviderEvent({
  id,
  type,
  data: { object },
}: z.output<typeof stripeEvent>): ProviderEvent {
  return {
    id,
    providerReference: /^(charge\.)?refund\./.test(type) ? (object.id ?? null) : null,
    paymentReferences: present([
      ...(type === "charge.refunded" ? [object.id, object.payment_intent] : []),
      ...(type.startsWith("charge.dispute.") ? [object.charge, object.payment_intent] : []),
    ]),
  };
}
