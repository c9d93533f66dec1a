import { fingerprint } from "@/lib/db/fingerprint";
import type { Case, Refund, Tx } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Order } from "@/lib/domain/order";
import { approvedBefore, needsTwoApprovers } from "@/lib/refunds/approve-refund";
import { ALWAYS_CHECK, isAlwaysChecked } from "@/lib/refunds/circumstances";
import { tallyOf } from "@/lib/refunds/returns/goods";
import { isUnverified, UNVERIFIED } from "@/lib/refunds/unverified";
import { gapInRecords } from "./proof";

interface Candidate {
  tx: Tx;
  refund: Refund;
  order: Order;
  settings: Settings;
  /** Its own id, and those of the other parts of its request. */
  parts: string[];
}

type Exception = (candidate: Candidate) => string | null | Promise<string | null>;

const notProved: Exception = ({ refund, order, settings }) => {
  const rule = settings.policy.rules.find(({ reason }) => reason === refund.reason);
  if (!rule || fingerprint(rule) !== fingerprint(refund.rule))
    return "It was judged by another version of the rule";
  const goods = tallyOf(refund);
  const isReceived = goods.length > 0 && goods.every(({ milli, goodMilli }) => goodMilli === milli);
  return gapInRecords(order, rule, isReceived);
};

// Also one that was taken to be the desk's own payment, as it may be another of the same amount.
const refundedOutside: Exception = async ({ tx, order }) =>
  order.refundedElsewhereMinor > 0n ||
  (await tx.outsideRefund.count({ where: { orderId: order.id } })) > 0
    ? "Part of the order was refunded outside the desk"
    : null;

const wantsOtherEnding: Exception = ({ refund }) =>
  refund.wish && "The customer asked for something other than a refund";

// The order's status then comes from the customer's own click, and approving would end their time
// to restore it.
const changedByCustomer: Exception = async ({ tx, refund }) =>
  refund.source === "cancellation" ||
  (await tx.orderChange.findFirst({
    where: {
      orderId: refund.orderId,
      status: { in: ["requested", "done", "restoring", "restored"] },
    },
  }))
    ? "The customer cancelled or changed the order in the chat"
    : null;

// So a refund cannot be split to fit a cap, or asked for again after a failed payout.
const notTheOnlyRefund: Exception = async ({ tx, refund, parts }) =>
  (await tx.refund.findFirst({
    where: {
      orderId: refund.orderId,
      OR: [{ id: { notIn: parts } }, { status: { in: ["failed", "rejected"] } }],
    },
    select: { id: true },
  }))
    ? "The order has another refund"
    : null;

// Read afresh: the mark may have been set while the request was being stored.
const alwaysChecked: Exception = async ({ tx, refund, order }) =>
  (await isAlwaysChecked(tx, order, refund.customerId)) ? ALWAYS_CHECK : null;

const unverified: Exception = async ({ tx, refund }) =>
  (await isUnverified(tx, refund)) ? UNVERIFIED.text : null;

const needsTwo: Exception = async ({ tx, refund, order, settings }) =>
  needsTwoApprovers(
    settings,
    refund.amountMinor + (await approvedBefore(tx, order, refund)),
    refund.currency,
  )
    ? "It needs two approvers"
    : null;

// Any message of the conversation counts, as a later "yes" may be what opened the refund.
const startedByPerson: Exception = async ({ tx, parts, refund: { source, conversationId } }) => {
  const runs = conversationId
    ? await tx.run.findMany({ where: { conversationId }, select: { id: true } })
    : [];
  const subjectId = { in: [...parts, ...runs.map((run) => run.id)] };
  const where = { subjectId, detail: { path: ["by_person"], equals: true } };
  return source === "staff" || (await tx.auditEntry.findFirst({ where }))
    ? "A member of staff started it"
    : null;
};

// Paying by hand what was approved decides nothing, and a standing approval's own rows bear its
// giver's name.
const decidedBefore: Exception = async ({ tx, parts }) => {
  const byStaff = await tx.auditEntry.findMany({
    where: {
      subjectId: { in: parts },
      actorKind: "staff",
      action: { notIn: ["refund.requested", "refund.paid", "refund.split", "refund.left_open"] },
    },
  });
  return byStaff.some(({ detail }) => !(detail as { standing?: true }).standing)
    ? "A member of staff has already acted on it"
    : null;
};

const inSomeonesHands: Exception = async ({ tx, refund }) => {
  // Locked, so that an escalation comes wholly before this look or after the approval.
  const [open] = await tx.$queryRaw<Case[]>`
    SELECT * FROM "Case" WHERE id = (SELECT "caseId" FROM "Task"
      WHERE kind = 'refund' AND "subjectId" = ${refund.id} AND "closedAt" IS NULL)
    FOR NO KEY UPDATE`;
  if (!open) return "It has no open case";
  // A hold covers the order, whoever's case it was put on.
  if (await tx.case.count({ where: { orderId: refund.orderId, escalated: true } }))
    return "It was escalated";
  const { conversationId } = refund;
  const attended =
    (await tx.auditEntry.findFirst({ where: { subjectId: open.id, actorKind: "staff" } })) ??
    (conversationId &&
      (await tx.conversation.findFirst({
        where: { id: conversationId, takenOverById: { not: null } },
      })));
  return attended || open.assigneeId || open.asideUntil
    ? "A member of staff is working on it"
    : null;
};

const EXCEPTIONS = [
  unverified,
  alwaysChecked,
  changedByCustomer,
  refundedOutside,
  notProved,
  wantsOtherEnding,
  notTheOnlyRefund,
  needsTwo,
  startedByPerson,
  decidedBefore,
  inSomeonesHands,
];

/**
 * Why a person must decide a refund, although it is due on the records. The caller holds the
 * order's lock.
 */
export async function exceptionFor(candidate: Candidate): Promise<string | null> {
  for (const exception of EXCEPTIONS) {
    const why = await exception(candidate);
    if (why) return why;
  }
  return null;
}
