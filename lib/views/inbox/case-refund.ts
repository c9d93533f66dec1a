import type { Refund, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { GOODWILL_REASONS, type GoodwillReason } from "@/lib/domain/goodwill";
import { displayMinor, type Money, parseAmount, toMoney } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import {
  type Deduction,
  SETTLEMENTS,
  type Settlement,
  totalDeducted,
  type Units,
} from "@/lib/domain/returns";
import { approvedBefore, needsTwoApprovers, overRoleLimit } from "@/lib/refunds/approve-refund";
import { deductionsOf, itemsOf } from "@/lib/refunds/refund-json";
import { tallyOf, unitsBack } from "@/lib/refunds/returns/goods";
import { needsConsent } from "@/lib/refunds/returns/settle-refund";
import { unitsOf } from "../orders/refund-units";
import { quotePart } from "./approval-quote";

export interface CaseRefund
  extends Pick<
    Refund,
    | "id"
    | "version"
    | "status"
    | "statusDetail"
    | "verdict"
    | "reason"
    | "source"
    | "provider"
    | "providerReference"
    | "wish"
    | "wishNote"
    | "settledAs"
    | "settlementReference"
    | "lapsed"
  > {
  amount: Money;
  /** What the rule gave, before anyone lowered it. */
  proposed: string;
  claimed: string | null;
  items: string[];
  goodwillFor: string | null;
  units: Units[];
  /** Those that an approver has made. */
  deductions: Deduction[];
  /**
   * What one press of Approve does: the whole refund or, when only some of its goods have come, just
   * those. Null when that comes to nothing, or cannot be worked out.
   */
  offer: { pays: Money; byRule: Deduction[]; items: Units[] | null } | null;
  /** The endings that the customer has yet to agree to. */
  needConsent: Settlement[];
  hasConsent: boolean;
  /** A withdrawal by law, which limits what may be taken off. */
  isOwedByLaw: boolean;
  decisionNote: string | null;
  decidedBy: string | null;
  firstApprover: string | null;
  needsTwo: boolean;
  /** Why this person's approval of the whole amount would be refused, known before they try. */
  obstacle: { label: string; message: string } | null;
  mayUndo: boolean;
  /** Staff started it, so they can take it back without a word to the customer. */
  mayWithdraw: boolean;
  undoSeconds: number;
}

interface Reader {
  staff: StaffActor;
  settings: Settings;
  nameOf(staffId: string | null): string | null;
}

const OWN_FIRST_APPROVAL = {
  label: "Needs a second approver",
  message: "You gave the first approval. The second must come from someone else.",
};

async function offerOf(tx: Tx, order: Order, refund: Refund): Promise<CaseRefund["offer"]> {
  const back = unitsBack(refund);
  const isPartial = !order.returnedAt && tallyOf(refund).some((line) => line.missingMilli > 0);
  const items = isPartial && back.length > 0 ? back : null;
  const quote = await quotePart(tx, order, refund, items);
  if (!quote.ok) return null;
  const { amount, currency } = quote.value.amount;
  const { byRule } = quote.value;
  const paysMinor = (parseAmount(amount, currency) ?? 0n) - totalDeducted(byRule, currency);
  return paysMinor > 0n ? { pays: toMoney(paysMinor, currency), byRule, items } : null;
}

export async function caseRefund(
  tx: Tx,
  refund: Refund,
  order: Order,
  { staff, settings, nameOf }: Reader,
): Promise<CaseRefund> {
  const {
    id,
    version,
    status,
    statusDetail,
    verdict,
    reason,
    source,
    provider,
    providerReference,
    currency,
  } = refund;
  const pending = status === "pending";
  const offer = pending ? await offerOf(tx, order, refund) : null;
  const paysMinor = (offer && parseAmount(offer.pays.amount, currency)) ?? refund.amountMinor;
  const totalMinor = pending ? paysMinor + (await approvedBefore(tx, order, refund)) : 0n;
  const overLimit = pending ? overRoleLimit(staff, settings, totalMinor, currency) : null;
  const needsTwo = pending && needsTwoApprovers(settings, totalMinor, currency);
  const ownFirst = needsTwo && refund.firstApproverId === staff.id ? OWN_FIRST_APPROVAL : null;
  const { wish, wishNote, settledAs, settlementReference, lapsed } = refund;
  return {
    ...{ id, version, status, statusDetail, verdict, reason, source, provider, providerReference },
    amount: toMoney(refund.amountMinor, currency),
    proposed: displayMinor(refund.proposedMinor, currency),
    claimed: refund.claimedMinor === null ? null : displayMinor(refund.claimedMinor, currency),
    items: unitsOf(refund),
    goodwillFor: GOODWILL_REASONS[refund.goodwillReason as GoodwillReason] ?? null,
    ...{ wish, wishNote, settledAs, settlementReference, lapsed, offer },
    units: itemsOf(refund),
    deductions: deductionsOf(refund),
    needConsent: SETTLEMENTS.filter((as) => needsConsent(refund, as)),
    hasConsent: refund.consentAt !== null,
    isOwedByLaw: refund.repayBy !== null,
    decisionNote: refund.decisionNote,
    decidedBy: nameOf(refund.decidedById),
    firstApprover: nameOf(refund.firstApproverId),
    needsTwo,
    obstacle: overLimit ? { label: "Needs a manager", message: overLimit.message } : ownFirst,
    mayUndo: status === "approved" && hasRole(staff, "manager"),
    mayWithdraw: pending && source === "staff" && !refund.replacesId,
    undoSeconds: settings.approval.undo_seconds,
  };
}
