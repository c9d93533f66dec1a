import type Stripe from "stripe";
import type { Clock } from "@/lib/domain/clock";

export type StandInRefund = Pick<
  Stripe.Refund,
  "id" | "object" | "amount" | "currency" | "created" | "failure_reason" | "pending_reason"
> & {
  status: "pending" | "requires_action" | "succeeded" | "failed" | "canceled";
  payment_intent: string;
  charge: string;
  metadata: Record<string, string>;
};

/** In Stripe's units. Its intent is `pi_NAME` and its charge `ch_NAME`. */
export interface StandInPayment {
  name: string;
  amount: number;
  currency: string;
  dispute?: Stripe.Dispute.Status;
  disputeCase?: Stripe.Dispute.PaymentMethodDetails.Card.CaseType;
  /** Of a Connect payment that was passed on to another account. */
  transfer?: string;
  /** The stand-in's key is a test key, which cannot see a live payment. */
  live?: boolean;
}

export interface StandInEvent {
  id: string;
  object: "event";
  type: "refund.created" | "refund.updated" | "refund.failed";
  data: { object: StandInRefund };
}

/**
 * What Stripe holds, written from its documentation. Tests change it directly, as the dashboard or
 * a bank would.
 */
export class StripeAccount {
  readonly payments: StandInPayment[] = [];
  /** Oldest first. */
  readonly refunds: StandInRefund[] = [];
  /** Each holds its refund as it was at the time. */
  readonly events: StandInEvent[] = [];

  constructor(readonly clock: Pick<Clock, "now">) {}

  /** Returns the payment intent's id. */
  addPayment(payment: Omit<StandInPayment, "name">): string {
    const name = String(this.payments.length + 1);
    this.payments.push({ name, ...payment });
    return `pi_${name}`;
  }

  payment(reference: string): StandInPayment | undefined {
    return this.payments.find(
      ({ name }) => reference === `pi_${name}` || reference === `ch_${name}`,
    );
  }

  /** Those that have not failed. */
  liveRefunds(): StandInRefund[] {
    return this.refunds.filter(({ status }) => status !== "failed" && status !== "canceled");
  }

  refunded({ name }: StandInPayment): number {
    return this.liveRefunds().reduce(
      (total, refund) => total + (refund.charge === `ch_${name}` ? refund.amount : 0),
      0,
    );
  }

  /** Undefined if the payment has no room for it. */
  addRefund(
    reference: string,
    amount: number,
    more: Partial<StandInRefund> = {},
  ): StandInRefund | undefined {
    const payment = this.payment(reference);
    if (!payment || amount > payment.amount - this.refunded(payment)) return undefined;
    const refund: StandInRefund = {
      id: `re_${this.refunds.length + 1}`,
      object: "refund",
      amount,
      currency: payment.currency,
      status: "succeeded",
      created: Math.floor(this.clock.now().getTime() / 1000),
      payment_intent: `pi_${payment.name}`,
      charge: `ch_${payment.name}`,
      metadata: {},
      ...more,
    };
    this.refunds.push(refund);
    this.emit("refund.created", refund);
    return refund;
  }

  setStatus(refund: StandInRefund, status: StandInRefund["status"]): void {
    Object.assign(refund, {
      status,
      pending_reason: undefined,
      failure_reason: status === "failed" ? "expired_or_canceled_card" : undefined,
    });
    this.emit(status === "failed" ? "refund.failed" : "refund.updated", refund);
  }

  private emit(type: StandInEvent["type"], refund: StandInRefund): void {
    this.events.push({
      id: `evt_${this.events.length + 1}`,
      object: "event",
      type,
      data: { object: { ...refund } },
    });
  }
}
