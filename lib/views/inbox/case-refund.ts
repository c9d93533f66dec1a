import type { Refund, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { GOODWILL_REASONS, type GoodwillReason } from "@/lib/domain/goodwill";
import { displayMinor, type Money, toMoney } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { needsReturn } from "@/lib/domain/policy";
import { approvedBefore, needsTwoApprovers, overRoleLimit } from "@/lib/refunds/approve-refund";
import { ruleOf } from "@/lib/refunds/refund-json";
import { unitsOf } from "../orders/refund-units";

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
  > {
  amount: Money;
  /** What the rule gave, before anyone lowered it. */
  proposed: string;
  claimed: string | null;
  items: string[];
  goodwillFor: string | null;
  awaitsGoods: boolean;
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
  const totalMinor = pending ? refund.amountMinor + (await approvedBefore(tx, order, refund)) : 0n;
  const overLimit = pending ? overRoleLimit(staff, settings, totalMinor, currency) : null;
  const needsTwo = pending && needsTwoApprovers(settings, totalMinor, currency);
  const ownFirst = needsTwo && refund.firstApproverId === staff.id ? OWN_FIRST_APPROVAL : null;
  const rule = ruleOf(refund);
  return {
    ...{ id, version, status, statusDetail, verdict, reason, source, provider, providerReference },
    amount: toMoney(refund.amountMinor, currency),
    proposed: displayMinor(refund.proposedMinor, currency),
    claimed: refund.claimedMinor === null ? null : displayMinor(refund.claimedMinor, currency),
    items: unitsOf(refund),
    goodwillFor: GOODWILL_REASONS[refund.goodwillReason as GoodwillReason] ?? null,
    awaitsGoods: pending && rule !== null && needsReturn(rule) && !order.returnedAt,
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
