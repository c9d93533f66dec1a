import { randomInt } from "node:crypto";
import { newSecret } from "@/lib/access/secrets";
import { newId } from "@/lib/db/ids";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { DAY_MS, later } from "@/lib/domain/clock";
import { dayIn, endOfDay } from "@/lib/domain/days";
import { limitFor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { addDays } from "@/lib/domain/period";
import { needsReturn, type Rule } from "@/lib/domain/policy";
import { LIVE_STATUSES } from "@/lib/domain/refund-status";
import type { Units } from "@/lib/domain/returns";
import { factsOf } from "../refund-json";
import { arrivalsOf, isAllBack, tallyOf } from "./goods";
import { hasDestination, instructionsFor, tellOfReturn } from "./instructions";
import { parcelOf } from "./parcel";

/** Nothing in it can be taken for something else when it is written by hand. */
const NUMBER_SIGNS = "234679ACDEFGHJKMNPQRTWXY";
const NUMBER_LENGTH = 8;
const REMINDER_DAYS = 3;
/** For a parcel that was posted on the last day. */
const DAYS_IN_THE_POST = 7;

function newNumber(): string {
  const sign = (): string => NUMBER_SIGNS.charAt(randomInt(NUMBER_SIGNS.length));
  return `R-${Array.from({ length: NUMBER_LENGTH }, sign).join("")}`;
}

/** All that is kept from one order counts, so that asking in pieces gains nothing. */
export async function mayKeep(tx: Tx, order: Order, rule: Rule, minor: bigint): Promise<boolean> {
  const underMinor = limitFor(rule.keep_under ?? {}, order.currency);
  const hasGoods = order.status === "delivered" && !order.returnedAt;
  if (underMinor === null || !needsReturn(rule) || !hasGoods) return false;
  const { _sum } = await tx.refund.aggregate({
    _sum: { proposedMinor: true },
    where: {
      orderId: order.id,
      keepsItem: true,
      OR: [{ status: { in: LIVE_STATUSES } }, { settledAs: { not: null } }],
    },
  });
  return minor + (_sum.proposedMinor ?? 0n) < underMinor;
}

/** A request that follows a failed payout or a refusal may be for goods that the shop has. */
async function mayBeBack(tx: Tx, orderId: string, items: Units[]): Promise<boolean> {
  const ended = await tx.refund.findMany({
    where: { orderId, returnId: { not: null }, status: { in: ["failed", "rejected"] } },
  });
  return ended
    .filter((refund) => refund.status === "failed" || arrivalsOf(refund).length > 0)
    .some((refund) => tallyOf(refund).some(({ name }) => items.some((one) => one.name === name)));
}

function datesFrom(now: Date, { returns: { days }, shop }: Settings): object {
  const dueDay = addDays(dayIn(now, shop.time_zone), days);
  return {
    dueDay,
    remindAt: later(now, Math.max(days - REMINDER_DAYS, days / 2) * DAY_MS),
    lapseAt: endOfDay(addDays(dueDay, DAYS_IN_THE_POST), shop.time_zone),
  };
}

/** Stores the return that a new refund will name. The caller holds the order's lock. */
export async function createReturn(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { order, customerId, goods }: { order: Order; customerId: string; goods: Units[] },
): Promise<string> {
  const now = desk.clock.now();
  const instructed =
    goods.length > 0 &&
    (order.status === "shipped" || order.status === "delivered") &&
    !order.startsAt &&
    !isAllBack(order, now, settings.shop.time_zone) &&
    !(await mayBeBack(tx, order.id, goods));
  const hasDeadline = instructed && order.status === "delivered" && hasDestination(settings);
  const row = {
    id: newId("ret"),
    slipKey: newSecret(),
    orderId: order.id,
    customerId,
    instructed,
    createdAt: now,
    ...(hasDeadline && datesFrom(now, settings)),
  };
  for (;;) {
    const data = [{ ...row, number: newNumber() }];
    if ((await tx.return.createMany({ data, skipDuplicates: true })).count > 0) return row.id;
  }
}

/** Mails a new refund's instructions. A shop that has given no address answers by itself. */
export async function sendInstructions(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  returnId: string,
): Promise<void> {
  if (!hasDestination(settings) || !desk.mail) return;
  const parcel = await parcelOf(desk, tx, settings, returnId);
  if (!parcel.row.instructed) return;
  const says = await instructionsFor(desk, tx, settings, parcel);
  await tellOfReturn(desk, tx, settings, parcel, { occasion: "started", says, onlyByMail: true });
}

/**
 * Takes a case out of the queue while all that it needs is a parcel which the customer knows how to
 * send. The deadline brings it back, or ends it.
 */
export async function waitForGoods(tx: Tx, { id, returnId }: Refund, now: Date): Promise<void> {
  const where = { id: returnId ?? "", lapseAt: { not: null } };
  if (!returnId || !(await tx.return.count({ where }))) return;
  const task = await tx.task.findFirst({ where: { refundId: id }, include: { case: true } });
  // A payment by hand in place of a failed payout never had a task of its own.
  if (!task) return;
  const open = await tx.task.findMany({ where: { caseId: task.caseId, closedAt: null } });
  const waiting = await tx.refund.findMany({
    where: { id: { in: open.flatMap(({ refundId }) => refundId ?? []) }, status: "pending" },
    include: { order: { select: { returnedAt: true } } },
  });
  const needsOnlyGoods = waiting.filter(
    (refund) =>
      refund.returnId !== null &&
      refund.order.returnedAt === null &&
      arrivalsOf(refund).length === 0 &&
      !factsOf(refund).some(({ bearing }) => bearing === "contradicts" || bearing === "closes"),
  );
  const { escalated, withStaff } = task.case;
  if (open.length === 0 || needsOnlyGoods.length < open.length || escalated || withStaff) return;
  await tx.case.update({
    where: { id: task.caseId },
    data: { asideUntil: "goods_return", asideAt: now },
  });
}
