import { type Ask, type Assessment, assess } from "./assess";
import type { LiveClaim } from "./claims";
import type { Order } from "./order";
import type { Rule } from "./policy";
import { hasRights, isWithdrawalByLaw, ruleFor, type Terms, WITHDRAWAL } from "./rights";

export interface Weighed {
  rule: Rule;
  assessment: Assessment;
  /** Set when the request is a withdrawal by law, whichever rule pays it. */
  noticeAt?: Date;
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

/**
 * What a request comes to under the shop's rules and the law. `noticeAt` is that of an earlier
 * notice of withdrawal. Null when no rule covers the reason.
 */
export function weigh(
  terms: Terms,
  order: Order,
  ask: Ask & { reason: string; noticeAt?: Date | null },
  live: LiveClaim[],
): Weighed | null {
  const under = (rule: Rule): Weighed => {
    const noticeAt = isWithdrawalByLaw(rule) ? (ask.noticeAt ?? ask.askedAt) : undefined;
    const assessment = assess(order, rule, { ...ask, askedAt: noticeAt ?? ask.askedAt }, live);
    return { rule, assessment, noticeAt };
  };
  const rule = ruleFor(terms, order, ask.reason);
  const own = rule ? under(rule) : null;
  const floor =
    ask.reason === "changed_mind" &&
    hasRights(terms.shop.withdrawal_countries, order) &&
    ruleFor(terms, order, WITHDRAWAL);
  return floor ? better(own, under(floor)) : own;
}
