import type { Money } from "@/lib/domain/money";
import type { Result } from "@/lib/domain/result";
import type { Answer, Payment, PayoutRequest, ProviderRefund, RecordedProvider } from "./payouts";

interface Listed {
  /** The shop's own id for it, which is also the reference of its payment. */
  reference: string;
  /** What customers call it. */
  name: string;
  updatedAt: Date;
}

export interface ReadableOrder extends Listed {
  /** As the API takes an order. It has yet to be checked. */
  facts: object;
  /** Nothing can be sent back to its payment: cash, say, or a bank transfer. */
  isPaidByHand: boolean;
  payment: Payment;
  /** By line id, what was refunded for it without the desk. */
  refundedMinor: Map<string, bigint>;
  /** What was paid, in the shop's own currency. */
  shopPaid: Money;
}

export type ShopOrder = ReadableOrder | (Listed & { unreadable: string });

export interface OrderPage {
  /** Least lately changed first. */
  orders: ShopOrder[];
  nextCursor: string | null;
}

export type Cancellation =
  | { status: "started"; jobId: string | null }
  | { status: "done" }
  | { status: "failed"; why: string };

/** What the desk's credentials reach. */
export interface ShopAccess {
  /** Where customers see the shop. */
  origins: string[];
  /** Without a `needed` one the connection does not work. */
  missing: { scope: string; needed: boolean; loses: string }[];
  seesOldOrders: boolean;
  warnings: string[];
}

/** The shop's own system. Nothing is done there until it says so. */
export interface ShopConnection {
  label: string;
  /** Tells one shop from another. */
  address: string;
  payouts: RecordedProvider;
  inspect(): Promise<Answer<ShopAccess>>;
  /** Makes whichever subscriptions are missing. */
  subscribe(url: string): Promise<Answer<void>>;
  /** Orders that changed at `since` or later. A cursor holds only for the same `since`. */
  listOrders(from: { since: Date; cursor: string | null }): Promise<Answer<OrderPage>>;
  findOrder(reference: string): Promise<Answer<ShopOrder | null>>;
  /** Puts the goods back in stock, and refunds nothing. It cannot be taken back. */
  cancel(reference: string): Promise<Answer<Cancellation>>;
  findCancellation(jobId: string): Promise<Answer<Cancellation>>;
  /** As a payout, under the same kind of key, but to the customer's account in the shop. */
  giveCredit(request: PayoutRequest): Promise<Answer<ProviderRefund>>;
  /** The address of whoever is signed in to the storefront, from a request that the shop signed. */
  identify(query: URLSearchParams, now: Date): Promise<Result<string>>;
}
