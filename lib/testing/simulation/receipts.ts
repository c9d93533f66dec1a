import type { Refund } from "@/lib/db/types";
import type { StaffActor } from "@/lib/domain/actor";
import { sum } from "@/lib/domain/decimal";
import { factsOf, itemsOf } from "@/lib/refunds/refund-json";
import type { StandInRefund } from "@/lib/testing/stripe-account";
import type { World } from "./world";

/** What a person had in front of them when they let a refund through. */
export interface Screen {
  orderId: string;
  reason: string;
  goods: string[];
  verdict: string;
  sentences: string[];
  /** What customers had received by then. */
  after: Receipt[];
}

export interface Approval {
  staff: StaffActor;
  amountMinor: bigint;
  final: boolean;
  screen: Screen;
}

/** What the desk had been told, or could have looked up, at one moment. */
export interface Knowable {
  receipts: Receipt[];
  delivered: string[];
}

/**
 * Money that reached a customer. It is written down where it moves, at Stripe, the bank or the
 * shop, and never from the desk's rows.
 */
export interface Receipt {
  orderId: string;
  amountMinor: bigint;
  /** What it was really for, which the desk is not always told. */
  goods: string[];
  /** Stripe can still take it back. */
  atStripe?: StandInRefund;
  /** When an export that counts it first reached the desk. */
  importedAt?: Date;
  /** The shop's own figure counts it, even if it proves to be one of the desk's. */
  madeInShop?: boolean;
  /** The rest is for the desk's own payments. */
  refundId?: string;
  screens?: Screen[];
  knowable?: Knowable;
}

export function screenOf(world: World, refund: Refund): Screen {
  return {
    orderId: refund.orderId,
    reason: refund.reason,
    goods: world.meantFor.get(refund.id) ?? itemsOf(refund).map(({ name }) => name),
    verdict: refund.verdict,
    sentences: [...factsOf(refund).map(({ text }) => text), refund.statusDetail ?? ""],
    after: [...world.receipts],
  };
}

export function screensOf({ approvals }: World, refundId: string): Screen[] {
  return (approvals.get(refundId) ?? []).map(({ screen }) => screen);
}

/** Only a payout through Stripe can be expected to look at Stripe first. */
export function knowableNow({ receipts, shop }: World, route: "stripe" | "hand"): Knowable {
  return {
    receipts: receipts.filter(
      ({ refundId, importedAt, atStripe }) =>
        refundId || importedAt || (atStripe && route === "stripe"),
    ),
    delivered: shop.sales.filter((sale) => sale.toldDelivered).map(({ id }) => id),
  };
}

/** Notes what Stripe has paid for the desk since the last call. */
export function noteStripePayouts(world: World): void {
  for (const atStripe of world.stripe.refunds) {
    const refundId = atStripe.metadata.refund_id;
    if (!refundId || world.receipts.some((receipt) => receipt.atStripe === atStripe)) continue;
    const screens = screensOf(world, refundId);
    world.receipts.push({
      orderId:
        world.shop.sales.find((sale) => sale.reference === atStripe.payment_intent)?.id ?? "",
      amountMinor: BigInt(atStripe.amount),
      goods: screens.at(-1)?.goods ?? [],
      atStripe,
      refundId,
      screens,
      knowable: world.sentKnowing.get(refundId),
    });
  }
}

export const stands = ({ atStripe }: Receipt): boolean => atStripe?.status !== "failed";

export function receivedOn({ receipts }: World, orderId: string): Receipt[] {
  return receipts.filter((receipt) => receipt.orderId === orderId && stands(receipt));
}

export function totalOf(receipts: Receipt[]): bigint {
  return sum(receipts.map(({ amountMinor }) => amountMinor));
}
