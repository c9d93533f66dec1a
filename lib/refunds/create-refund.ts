import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Refund, RefundSource, Tx } from "@/lib/db/types";
import { insertRow } from "@/lib/db/write-row";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import { type Item, namesShipping } from "@/lib/domain/assess";
import { type Claim, SHIPPING_LINE_ID, shippingLine } from "@/lib/domain/claims";
import type { GoodwillReason } from "@/lib/domain/goodwill";
import { formatAmount } from "@/lib/domain/money";
import { lineKey, type Order, toQuantity } from "@/lib/domain/order";
import { type Judgement, judgementOf, needsReturn, type Rule } from "@/lib/domain/policy";
import { withGoods } from "@/lib/domain/returns";
import { repaymentDeadline } from "@/lib/domain/rights";
import { announceRefund } from "./announce";
import { closeReplaced } from "./failed-payouts/replaced";
import type { RefundItem } from "./refund-json";
import { createReturn, mayKeep, sendInstructions } from "./returns/start-return";
import { type WishedEnding, wishColumns } from "./returns/wish";
import { storeClaims } from "./stored-claims";
import { isUnverified, UNVERIFIED } from "./unverified";

/** Who asked for a refund, and where. */
export interface Origin {
  actor: Actor;
  source: RefundSource;
  /** A person called the API, and not one of the shop's programs. */
  byPerson?: boolean;
  /** Nothing proves who asked. A request in an unverified conversation is so without this. */
  unverified?: boolean;
  conversationId?: string;
  runId?: string;
  customerWords?: string;
  /** The case of the request that this one corrects. */
  caseId?: string;
}

export interface NewRefund {
  order: Order;
  /** The owner, or someone linked to the order. */
  customerId: string;
  /** Null for goodwill. */
  rule: Rule | null;
  amountMinor: bigint;
  claimedMinor: bigint | null;
  claims: Claim[];
  /** Null for all that is left. */
  asked?: Item[] | null;
  /** For a second charge, given back. */
  overpayment?: { apart: boolean };
  goodwillReason?: GoodwillReason;
  /** For a withdrawal by law. */
  noticeAt?: Date;
  judgement: Judgement;
  wish?: WishedEnding | null;
  origin: Origin;
}

/** Shipping is listed only when it was asked for by name. */
function claimedItems({ order, claims, asked }: NewRefund): RefundItem[] {
  const named = namesShipping(order, asked);
  return [...order.lines, ...(named ? [shippingLine(order)] : [])].flatMap((line) => {
    const milli = claims
      .filter((claim) => claim.lineId === lineKey(line))
      .reduce((total, claim) => total + claim.toMilli - claim.fromMilli, 0);
    return milli > 0
      ? [{ line_id: line.id, name: line.name, quantity: toQuantity(milli), unit: line.unit }]
      : [];
  });
}

/**
 * The columns that hold a judgement. One that has turned against a waiting refund is left to a
 * person.
 */
export function judgementColumns({ verdict, restsOnRecords, facts }: Judgement): {
  verdict: "due" | "check";
  restsOnRecords: boolean;
  facts: object[];
} {
  return { verdict: verdict === "due" ? "due" : "check", restsOnRecords, facts };
}

/** Stores a pending refund that has passed every check. The caller holds the order's lock. */
export async function createRefund(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  given: NewRefund,
): Promise<Refund> {
  const { order, rule, amountMinor, claimedMinor, claims, overpayment } = given;
  const { actor, caseId, byPerson, ...origin } = given.origin;
  const at = desk.clock.now();
  const unverified = await isUnverified(tx, given.origin);
  const items = claimedItems(given);
  const keepsItem = rule !== null && (await mayKeep(tx, order, rule, amountMinor));
  const facts = keepsItem ? withGoods(given.judgement.facts, "kept") : given.judgement.facts;
  const goods = items.filter(({ line_id }) => line_id !== SHIPPING_LINE_ID);
  const returnId =
    rule && needsReturn(rule) && !keepsItem
      ? await createReturn(desk, tx, settings, { order, customerId: given.customerId, goods })
      : null;
  const refund = await insertRow(tx, "Refund", {
    id: newId("rf"),
    orderId: order.id,
    customerId: given.customerId,
    viaLink: given.customerId !== order.customerId,
    currency: order.currency,
    provider: overpayment?.apart ? "manual" : order.provider,
    status: "pending",
    reason: rule?.reason ?? (overpayment ? "overpayment" : "goodwill"),
    rule: { ...rule },
    goodwillReason: given.goodwillReason,
    items,
    returnId,
    keepsItem,
    ...wishColumns(given.wish, at),
    asked: {
      items: given.asked?.map(({ line_id, quantity }) => ({ line_id, quantity })) ?? null,
    },
    apart: overpayment?.apart,
    noticeAt: given.noticeAt,
    repayBy: given.noticeAt && repaymentDeadline(given.noticeAt, settings.shop.time_zone),
    amountMinor,
    proposedMinor: amountMinor,
    claimedMinor,
    ...judgementColumns(judgementOf(unverified ? [...facts, UNVERIFIED] : facts)),
    ...origin,
    unverified,
    createdAt: at,
  });
  await storeClaims(tx, refund, claims);
  const detail = {
    order_id: order.id,
    amount: formatAmount(amountMinor, order.currency),
    currency: order.currency,
    reason: refund.reason,
    ...(refund.goodwillReason && { goodwill_reason: refund.goodwillReason }),
    ...(byPerson && { by_person: true }),
  };
  await audit(tx, { at, actor, action: "refund.requested", subjectId: refund.id, detail });
  await closeReplaced(tx, refund, actor, at);
  await announceRefund(desk, tx, { refund, from: null, actor, settings, caseId });
  if (returnId) await sendInstructions(desk, tx, settings, returnId);
  return refund;
}
