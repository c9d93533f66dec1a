import type { Refund, Return, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { unitsSaid } from "@/lib/domain/order";
import { CONDITIONS, type Tally, type Units, unitsIn } from "@/lib/domain/returns";
import { type Saying, saying } from "@/lib/domain/saying";
import { tell } from "@/lib/threads/tell";
import { damagePercent, deductionsByRule, sumSaid } from "./deductions";
import { arrivalsOf } from "./goods";
import { isUnderWay, type Parcel, parcelsOf } from "./parcel";

const MAX_UNITS_SAID = 30;
const MAX_RETURNS_SAID = 5;

export function hasDestination({ returns }: Settings): boolean {
  return returns.address !== null || returns.label_url !== null;
}

export function listSaid(units: Units[]): Saying[] {
  const more = units.length - MAX_UNITS_SAID;
  return [
    ...units.slice(0, MAX_UNITS_SAID).map((each) => unitsSaid(each, each.quantity)),
    ...(more > 0 ? [saying("return.more_units", { more })] : []),
  ];
}

export function receivedSaid(tallies: Tally[]): Saying[] {
  return CONDITIONS.flatMap((condition) => {
    const units = unitsIn(tallies, `${condition}Milli`);
    return units.length > 0
      ? saying(`return.arrived_${condition}`, { items: listSaid(units) })
      : [];
  });
}

export function slipPath({ slipKey }: Return): string {
  return `/slip/${slipKey}`;
}

export function labelUrl({ returns }: Settings, { number, orderId }: Return): string | null {
  return (
    returns.label_url
      ?.replaceAll("{number}", number)
      .replaceAll("{order}", () => encodeURIComponent(orderId)) ?? null
  );
}

function damageSaid(refund: Refund): Saying[] {
  const percent = damagePercent(refund);
  return percent ? [saying("return.if_damaged", { percent })] : [];
}

/** What the rule will take off, and may, for the customer to weigh before sending. */
export async function termsSaid(tx: Tx, { order }: Parcel, refund: Refund): Promise<Saying[]> {
  return [...sumSaid(refund, await deductionsByRule(tx, order, refund)), ...damageSaid(refund)];
}

/** A refund's sum would pass for that of the awaited goods, so it is left out once some are back. */
async function termsOfAwaited(tx: Tx, parcel: Parcel): Promise<Saying[]> {
  const waiting = parcel.refunds.findLast(({ status }) => status === "pending");
  if (!waiting) return [];
  return arrivalsOf(waiting).length > 0 ? damageSaid(waiting) : termsSaid(tx, parcel, waiting);
}

/** How to send back what is still awaited. It follows the shop's address as that is today. */
export async function instructionsFor(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  parcel: Parcel,
): Promise<Saying[]> {
  const { row, awaited } = parcel;
  const { number, orderId: order, dueDay } = row;
  const named = saying("return.number", { number, order });
  if (!row.instructed || !hasDestination(settings)) return [named, saying("return.staff_will_say")];
  const { address } = settings.returns;
  const url = labelUrl(settings, row);
  return [
    named,
    saying("return.send", { items: listSaid(awaited) }),
    ...(dueDay ? [saying("return.deadline", { day: { day: dueDay } })] : []),
    ...(await termsOfAwaited(tx, parcel)),
    ...(address ? [saying("return.address", { address })] : []),
    ...(url ? [saying("return.label", { url })] : []),
    saying("return.slip", { url: desk.config.PUBLIC_URL + slipPath(row) }),
  ];
}

/**
 * How to send back each of a customer's returns that is under way, newest first. `canSend` is false
 * for one that staff have yet to give an address for.
 */
export async function openReturnInstructions(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  whose: { customerId: string; orderId?: string },
): Promise<{ returnId: string; orderId: string; canSend: boolean; says: Saying[] }[]> {
  const rows = await tx.return.findMany({
    where: { ...whose, refunds: { some: { status: { in: ["pending", "approved"] } } } },
    orderBy: { id: "desc" },
    take: 10 * MAX_RETURNS_SAID,
  });
  const open = (await parcelsOf(tx, settings, rows, desk.clock.now())).filter(isUnderWay);
  const told = [];
  for (const parcel of open.slice(0, MAX_RETURNS_SAID))
    told.push({
      returnId: parcel.row.id,
      orderId: parcel.row.orderId,
      canSend: parcel.row.instructed && hasDestination(settings),
      says: await instructionsFor(desk, tx, settings, parcel),
    });
  return told;
}

export function returnMailKey({ id }: Return, occasion: string): string {
  return `return:${id}:${occasion}`;
}

interface ReturnNews {
  /** One mail goes for each. Null is for the chat alone. */
  occasion: string | null;
  says: Saying[];
  sendAt?: Date;
  /** The refund's card says it in the chat. */
  onlyByMail?: boolean;
}

export function tellOfReturn(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { row, refunds }: Parcel,
  { occasion, says, sendAt, onlyByMail }: ReturnNews,
): Promise<void> {
  const subject = saying("return.subject", { number: row.number, order: row.orderId });
  return tell(desk, tx, settings, {
    customerId: row.customerId,
    conversationId: refunds[0]?.conversationId ?? null,
    says: onlyByMail ? [] : says,
    mayJoinAnswer: occasion === "started",
    mail: occasion ? { key: returnMailKey(row, occasion), subject, says, sendAt } : undefined,
  });
}
