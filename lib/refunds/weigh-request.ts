import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import { type Assessment, assess, type Item } from "@/lib/domain/assess";
import type { Order } from "@/lib/domain/order";
import type { Rule } from "@/lib/domain/policy";
import { hasRights, isWithdrawalByLaw, ruleFor, WITHDRAWAL } from "@/lib/domain/rights";

export interface Wish {
  reason: string;
  /** Missing or empty means all that is left of the order. */
  items?: Item[] | null;
  /** A person, never a model, has confirmed that this is for further units. */
  additional?: boolean;
  claimedMinor?: bigint | null;
  /** Of the withdrawal that this request takes the place of. */
  noticeAt?: Date | null;
}

export interface Weighed {
  rule: Rule;
  assessment: Assessment;
  /** Set when the request is a withdrawal by law, whichever rule pays it. */
  noticeAt?: Date;
}

/** A notice counts from when it came, for as long as staff have it before them. */
async function waitingNotice(tx: Tx, orderId: string): Promise<Date | null> {
  const [{ at }] = await tx.$queryRaw<[{ at: Date | null }]>`
    SELECT min("receivedAt") AS at FROM "WithdrawalNotice" n WHERE "orderId" = ${orderId}
      AND EXISTS (SELECT FROM "Task"
        WHERE "conversationId" = n."conversationId" AND "closedAt" IS NULL)`;
  return at;
}

/** A change of mind gets what the shop's rule gives, or what the law does if that is more. */
function better(own: Weighed | null, law: Weighed): Weighed | null {
  const floor = law.assessment;
  if (floor.kind === "refused") return own;
  if (!own) return law;
  const offer = own.assessment;
  if (offer.kind === "refused") return offer.refusal.code === "not_due" ? law : own;
  if (offer.kind === "repeat" || floor.kind === "repeat") return own;
  if (offer.amountMinor < floor.amountMinor) return law;
  // The law's deadline binds under the shop's rule too.
  return { ...own, noticeAt: law.noticeAt };
}

/** What a request would come to now, and under which rule. Null with no rule. Writes nothing. */
export async function weighRequest(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
  wish: Wish,
): Promise<Weighed | null> {
  const now = desk.clock.now();
  const live =
    order.deskMinor > 0n
      ? await tx.claim.findMany({ where: { orderId: order.id, live: true } })
      : [];
  const ask = {
    items: wish.items?.length ? wish.items : null,
    additional: wish.additional ?? false,
    claimedMinor: wish.claimedMinor ?? null,
    timeZone: settings.shop.time_zone,
    now,
  };
  const under = async (rule: Rule): Promise<Weighed> => {
    const noticeAt = isWithdrawalByLaw(rule)
      ? (wish.noticeAt ?? (await waitingNotice(tx, order.id)) ?? now)
      : undefined;
    const assessment = assess(order, rule, { ...ask, askedAt: noticeAt ?? now }, live);
    return { rule, assessment, noticeAt };
  };
  const rule = ruleFor(settings, order, wish.reason);
  const own = rule ? await under(rule) : null;
  const floor =
    wish.reason === "changed_mind" &&
    hasRights(settings.shop.withdrawal_countries, order) &&
    ruleFor(settings, order, WITHDRAWAL);
  return floor ? better(own, await under(floor)) : own;
}
