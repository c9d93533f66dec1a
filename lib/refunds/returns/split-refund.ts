import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Claim, Prisma, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Actor } from "@/lib/domain/actor";
import type { Item } from "@/lib/domain/assess";
import { SHIPPING_LINE_ID, worthOfClaims } from "@/lib/domain/claims";
import { max } from "@/lib/domain/decimal";
import { allocate, formatAmount, parseAmount } from "@/lib/domain/money";
import { isHourly, type Order, toMilli, toQuantity, UNIT_MILLI } from "@/lib/domain/order";
import { judgementOf } from "@/lib/domain/policy";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { listUnits, splitArrivals, totalDeducted, type Units } from "@/lib/domain/returns";
import { showCard } from "@/lib/threads/show-card";
import { announceRefund } from "../announce";
import { factsFor } from "../circumstances";
import { judgementColumns } from "../create-refund";
import { firstAskedAt } from "../failed-payouts/replaced";
import { type Move, moveRefund } from "../move-refund";
import { deductionsOf, itemsOf } from "../refund-json";
import { claimsOf, liveClaims } from "../stored-claims";
import { arrivalsOf } from "./goods";
import { keyOfItem, splitClaims } from "./split-claims";

/** A waiting refund cut in two, and not yet stored. `part` keeps the id. */
export interface Split {
  whole: Refund;
  part: Refund;
  /** Null when the part is all of it. */
  rest: { refund: Refund; claims: Claim[]; partClaims: Claim[] } | null;
}

export function notInRefund(lineId: string, items: Pick<Units, "line_id" | "name">[]): string {
  const listed = items.slice(0, 20).map(({ line_id, name }) => `${line_id} (${name})`);
  return `There is no item "${lineId}" here. ${listed.length > 0 ? `The items are: ${listed.join(", ")}.` : "It names no items."}`;
}

function pick(refund: Refund, items: Item[]): Result<Units[]> {
  const own = itemsOf(refund);
  const picked = new Map<string, Units>();
  for (const { line_id, quantity } of items) {
    const item =
      own.find((one) => one.line_id === line_id) ??
      own.find((one) => one.line_id === SHIPPING_LINE_ID && line_id.toLowerCase() === "shipping");
    if (!item) return refuse("invalid", "unknown_line", notInRefund(line_id, own));
    const milli = toMilli(quantity) + toMilli(picked.get(item.line_id)?.quantity ?? 0);
    if (milli === 0 || milli > toMilli(item.quantity))
      return refuse("invalid", "bad_quantity", `This refund is for ${listUnits([item])}.`);
    if (!isHourly(item) && milli % UNIT_MILLI !== 0)
      return refuse("invalid", "bad_quantity", `${item.name} is refunded in whole units.`);
    picked.set(item.line_id, { ...item, quantity: toQuantity(milli) });
  }
  return ok([...picked.values()]);
}

function unpicked(refund: Refund, picked: Units[]): Units[] {
  return itemsOf(refund).flatMap((item) => {
    const taken = picked.find(({ line_id }) => line_id === item.line_id)?.quantity ?? 0;
    const milli = toMilli(item.quantity) - toMilli(taken);
    return milli > 0 ? [{ ...item, quantity: toQuantity(milli) }] : [];
  });
}

/**
 * The price and each deduction are shared by worth, so that the two sides add up to the whole, and
 * each side's amount and deductions to its own price.
 */
function sideOf(refund: Refund, side: 0 | 1, weights: bigint[], items: Units[]): Refund {
  const { currency, loweredFromMinor } = refund;
  const share = (minor: bigint): bigint => allocate(minor, weights)[side] ?? 0n;
  const deductions = deductionsOf(refund).flatMap(({ reason, amount }) => {
    const minor = share(parseAmount(amount, currency) ?? 0n);
    return minor > 0n ? [{ reason, amount: formatAmount(minor, currency) }] : [];
  });
  const priceMinor = share(refund.amountMinor + totalDeducted(deductionsOf(refund), currency));
  const amountMinor = priceMinor - totalDeducted(deductions, currency);
  const loweredFrom = loweredFromMinor && max(amountMinor, share(loweredFromMinor));
  return {
    ...refund,
    items: items.map((item) => ({ ...item })),
    asked: { items: items.map(({ line_id, quantity }) => ({ line_id, quantity })) },
    amountMinor,
    loweredFromMinor: loweredFrom,
    proposedMinor: max(loweredFrom ?? amountMinor, share(refund.proposedMinor)),
    deductions,
  };
}

/**
 * Works out what some of a refund's items come to. Shipping stays with the rest, as it goes with
 * the last of the goods. Writes nothing.
 */
export async function planSplit(
  tx: Tx,
  order: Order,
  whole: Refund,
  items?: Item[] | null,
): Promise<Result<Split>> {
  const uncut = ok({ whole, part: whole, rest: null });
  if (!items) return uncut;
  const picked = pick(whole, items);
  if (!picked.ok) return picked;
  const others = unpicked(whole, picked.value);
  if (others.length === 0) return uncut;
  const held = await claimsOf(tx, whole.id);
  if (itemsOf(whole).some((item) => !keyOfItem(order, held, item)))
    return refuse(
      "conflict",
      "order_changed",
      "The order no longer lists all of this refund's items, so it can only be decided whole.",
    );
  const [partClaims, claims] = splitClaims(order, held, picked.value);
  const partMinor = worthOfClaims(order, partClaims);
  const weights = [partMinor, worthOfClaims(order, held) - partMinor];
  const [arrived, left] = splitArrivals(arrivalsOf(whole), picked.value);
  const part = { ...sideOf(whole, 0, weights, picked.value), arrivals: arrived };
  const refund = { ...sideOf(whole, 1, weights, others), arrivals: left };
  if (partMinor === 0n || part.amountMinor <= 0n)
    return refuse("invalid", "nothing_left", "The refund for these items comes to nothing.");
  // What was free needs no refund of its own.
  if (refund.amountMinor <= 0n) return uncut;
  return ok({ whole, part, rest: { refund, claims, partClaims } });
}

/** Stores a split, and returns both sides. The caller holds the order's lock. */
export async function storeSplit(
  desk: Desk,
  tx: Tx,
  { whole, part, rest }: Split,
  { order, actor, settings }: { order: Order; actor: Actor; settings: Settings },
): Promise<[Refund, Refund | null]> {
  if (!rest) return [whole, null];
  const now = desk.clock.now();
  const { id: wholeId, orderId, currency, conversationId } = whole;
  const id = newId("rf");
  await tx.claim.deleteMany({ where: { refundId: wholeId } });
  await tx.claim.createMany({ data: rest.partClaims });
  const live = await liveClaims(tx, orderId);
  const restClaims = rest.claims.map((claim) => ({ ...claim, refundId: id }));
  const askedAt = await firstAskedAt(tx, whole);
  const moment = { askedAt, now, timeZone: settings.shop.time_zone };
  const judged = async (refund: Refund): Promise<ReturnType<typeof judgementColumns>> => {
    const all = [...live, ...restClaims];
    const claims = all.filter(({ refundId }) => refundId === refund.id);
    const others = all.filter(({ refundId }) => refundId !== refund.id);
    return judgementColumns(
      judgementOf(await factsFor(tx, order, refund, { moment, claims, others })),
    );
  };

  const { items, asked, arrivals, deductions, amountMinor, proposedMinor, loweredFromMinor } = part;
  const kept = await moveRefund(desk, tx, whole, {
    to: "pending",
    verb: "split",
    actor,
    detail: { rest_id: id },
    changes: {
      ...({ items, asked, arrivals, deductions } as Move["changes"]),
      ...{ amountMinor, proposedMinor, loweredFromMinor },
      ...(await judged(part)),
    },
  });
  const copy: Refund = {
    ...rest.refund,
    ...{ id, version: 1, splitFromId: wholeId, replacesId: null, claimedMinor: null },
    ...{ firstApproverId: null, decisionNote: null, lookMs: null, maybeSentMinor: null },
    statusDetail: "This is the rest of a request that was decided in part.",
  };
  const columns = Object.entries({ ...copy, ...(await judged(copy)) });
  const refund = await tx.refund.create({
    // Prisma takes no plain null for a JSON column.
    data: Object.fromEntries(
      columns.filter(([, value]) => value !== null),
    ) as Prisma.RefundUncheckedCreateInput,
  });
  await tx.claim.createMany({ data: restClaims });
  const amount = formatAmount(refund.amountMinor, currency);
  const detail = { order_id: orderId, amount, currency, split_from: wholeId };
  await audit(tx, { at: now, actor, action: "refund.left_open", subjectId: id, detail });
  const { caseId } = await tx.task.findFirstOrThrow({ where: { refundId: wholeId } });
  await announceRefund(desk, tx, { refund, from: null, actor, settings, caseId });
  if (conversationId) await showCard(tx, { conversationId, refundId: id, createdAt: now });
  return [kept, refund];
}
