import type { PayingProvider } from "@/lib/domain/payment-providers";
import type { Result } from "@/lib/domain/result";

/** A refund in the provider's own record. */
export interface ProviderRefund {
  id: string;
  /** The desk's refund that its metadata names. */
  refundId: string | null;
  /** For store credit that the desk sent: the key that it was sent under. */
  creditKey?: string;
  amountMinor: bigint;
  currency: string | null;
  /** It went to several tenders, and some failed. `amountMinor` is what the others took. */
  failedInPart?: boolean;
  status: "pending" | "succeeded" | "failed";
  /** Why it is pending, or why it failed. */
  reason: string | null;
  createdAt: Date | null;
  /** Every id that an order may give for its payment. */
  paymentReferences: string[];
}

/**
 * Store credit that failed leaves its request open under the same id, and says nothing of the payout
 * or the credit that follows it. `key` is that of the one that follows.
 */
export function isFormerCredit({ creditKey, status }: ProviderRefund, key?: string): boolean {
  return status === "failed" && creditKey !== undefined && creditKey !== key;
}

/** What the provider knows of a customer's payment. */
export interface Payment {
  currency: string;
  receivedMinor: bigint;
  /** A chargeback has taken the money, or may. */
  disputed: boolean;
  /** Why no refund may be sent until a person has seen to it, or null. */
  hold: string | null;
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

/** Some units of one line, or of shipping, and the percent of their worth that is refunded. */
export interface PayoutLine {
  lineId: string;
  quantityMilli: number;
  percent: number;
  /** Of these units, those that came back fit to sell again. */
  restockMilli?: number;
}

export interface PayoutRequest {
  refundId: string;
  orderId: string;
  /** What it is for. They never set the amount, which may be lowered. Goodwill has none. */
  lines: PayoutLine[];
  key: string;
  paymentReference: string;
  amountMinor: bigint;
  currency: string;
}

/**
 * `refused`: this call did nothing, and repeating it will not help.
 * `turned_away`: this call did nothing, but a later one may work.
 * `held`: this call did nothing. The provider is up, but a person has to put something right.
 * `uncertain`: this call may have acted. None of the others says anything of an earlier call.
 */
export interface Failure {
  kind: "refused" | "turned_away" | "held" | "uncertain";
  message: string;
  /** The provider repeated its stored answer to this key, so it is up. */
  replayed?: boolean;
}

export type Answer<T> = { kind: "answered"; value: T } | Failure;

export interface PayoutProvider {
  name: PayingProvider;
  /** As it stands in a sentence for staff. */
  label: string;
  /** For how long a repeat under the same key is sure not to pay again. */
  keyLifeMs: number;
  /** No real money moves. */
  testMode: boolean;
  /** Why it could never pay this amount, or null. */
  cannotPay(amountMinor: bigint, currency: string): string | null;
  findPayment(payment: PaymentOnRecord): Promise<Answer<Payment>>;
  findRefund(providerReference: string, paymentReference?: string): Promise<Answer<ProviderRefund>>;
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
  /** It allows only so many reads for each payment, so a quiet desk must read seldom. */
  rationsReads?: boolean;
  /** What its key may not read, of all that a payout must. */
  missingRights?(): Promise<string[]>;
  /** False when it has nothing to check a signature with. */
  takesEvents: boolean;
  readEvent(body: Buffer, headers: Headers, now: Date): Result<ProviderEvent>;
}

export type PayoutProviders = Partial<Record<PayingProvider, PayoutProvider | RecordedProvider>>;

export function keepsRecord(provider: PayoutProvider | undefined): provider is RecordedProvider {
  return provider !== undefined && "listRefunds" in provider;
}
