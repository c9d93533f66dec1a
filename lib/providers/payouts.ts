import type { ProviderName } from "@/lib/domain/payment-providers";
import type { Result } from "@/lib/domain/result";

/** A refund in the provider's own record. */
export interface ProviderRefund {
  id: string;
  /** The desk's refund that its metadata names. */
  refundId: string | null;
  amountMinor: bigint;
  currency: string | null;
  status: "pending" | "succeeded" | "failed";
  /** Why it is pending, or why it failed. */
  reason: string | null;
  createdAt: Date | null;
  /** Every id that an order may give for its payment. */
  paymentReferences: string[];
}

/** What the provider knows of a customer's payment. */
export interface Payment {
  currency: string;
  receivedMinor: bigint;
  disputed: boolean;
  refunds: ProviderRefund[];
  /** Refunded according to the payment, beyond all of `refunds`. */
  unlistedMinor: bigint;
}

/** What the order says of its payment. */
export interface PaymentOnRecord {
  reference: string;
  currency: string;
  paidMinor: bigint;
}

export interface PayoutRequest {
  refundId: string;
  key: string;
  paymentReference: string;
  amountMinor: bigint;
  currency: string;
}

/**
 * `refused`: this call did nothing, and repeating it will not help.
 * `turned_away`: this call did nothing, but a later one may work.
 * `uncertain`: this call may have acted. Neither of the others says anything of an earlier call.
 */
export interface Failure {
  kind: "refused" | "turned_away" | "uncertain";
  message: string;
  /** The provider repeated its stored answer to this key, so it is up. */
  replayed?: boolean;
}

export type Answer<T> = { kind: "answered"; value: T } | Failure;

export interface PayoutProvider {
  /** Why it could never pay this amount, or null. */
  cannotPay(amountMinor: bigint, currency: string): string | null;
  findPayment(payment: PaymentOnRecord): Promise<Answer<Payment>>;
  findRefund(providerReference: string): Promise<Answer<ProviderRefund>>;
  /** Makes one request, and never repeats it. */
  send(request: PayoutRequest): Promise<Answer<ProviderRefund>>;
}

/**
 * An event only says where to look. It may be late or repeated, so nothing else in it is believed.
 */
export interface ProviderEvent {
  id: string;
  providerReference: string | null;
  paymentReferences: string[];
}

export interface RefundQuery {
  /** The last page may reach further back. */
  from: Date;
  until?: Date;
  cursor?: string | null;
}

export interface RefundPage {
  refunds: ProviderRefund[];
  nextCursor: string | null;
}

/** A provider whose whole record can be read. */
export interface RecordedProvider extends PayoutProvider {
  /** Newest first. */
  listRefunds(query: RefundQuery): Promise<Answer<RefundPage>>;
  readEvent(body: Buffer, signature: string, now: Date): Result<ProviderEvent>;
}

export interface PayoutProviders
  extends Partial<Record<Exclude<ProviderName, "manual">, PayoutProvider>> {
  stripe?: RecordedProvider;
}
