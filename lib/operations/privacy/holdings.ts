/** One table's rows about a customer. In `where`, $1 is their ids and $2 their addresses. */
export interface Holding {
  table: string;
  /** Its key in an export. */
  name: string;
  where: string;
  /** Secrets, and the desk's own workings. */
  omit?: string[];
}

const THEIRS = `"customerId" = ANY($1)`;

function idsOf(table: string): string {
  return `SELECT id FROM "${table}" WHERE ${THEIRS}`;
}

function under(column: string, table: string): string {
  return `"${column}" = ANY(ARRAY(${idsOf(table)}))`;
}

const OF_ORDER = under("orderId", "Order");
const OF_REFUND = under("refundId", "Refund");
const OF_CONVERSATION = under("conversationId", "Conversation");
const SUBJECTS = ["Order", "Refund", "Case", "Conversation", "OrderChange", "Run", "Return"].map(
  idsOf,
);

/**
 * Every table that says something about a customer. What a linked person asked on their order is
 * that person's, and the order is not.
 */
// biome-ignore format: a table reads best with one row to a line
export const HOLDINGS: Holding[] = [
  { table: "Customer", name: "customers", where: "id = ANY($1)" },
  { table: "Order", name: "orders", where: THEIRS, omit: ["fingerprint", "formerPrints"] },
  { table: "OrderLink", name: "linked_orders", where: THEIRS },
  { table: "OrderChange", name: "order_changes", where: THEIRS },
  { table: "GoodsReturn", name: "goods_back", where: OF_ORDER },
  { table: "OutsideRefund", name: "outside_refunds", where: OF_ORDER },
  { table: "Chargeback", name: "chargebacks", where: OF_ORDER },
  { table: "SkippedRow", name: "skipped_import_rows", where: OF_ORDER, omit: ["message"] },
  { table: "Refund", name: "refunds", where: THEIRS },
  { table: "Claim", name: "refund_units", where: OF_REFUND },
  { table: "Return", name: "returns", where: THEIRS, omit: ["slipKey"] },
  { table: "Payout", name: "payouts", where: OF_REFUND, omit: ["key", "leaseOwner"] },
  { table: "LedgerEntry", name: "ledger", where: OF_REFUND },
  { table: "StandingDecision", name: "automatic_decisions", where: THEIRS },
  { table: "WithdrawalNotice", name: "withdrawal_notices", where: THEIRS },
  { table: "Case", name: "cases", where: THEIRS },
  { table: "Task", name: "case_steps", where: THEIRS },
  { table: "StaffNote", name: "staff_notes", where: THEIRS },
  { table: "Conversation", name: "conversations", where: THEIRS },
  { table: "Message", name: "messages", where: OF_CONVERSATION, omit: ["says"] },
  { table: "Attachment", name: "photos", where: THEIRS, omit: ["bytes"] },
  { table: "Note", name: "assistant_notes", where: OF_CONVERSATION },
  { table: "EmailDraft", name: "email_drafts", where: THEIRS, omit: ["fingerprint"] },
  { table: "Run", name: "runs", where: THEIRS, omit: ["leaseOwner", "limitsOwner"] },
  { table: "Step", name: "run_steps", where: under("runId", "Run") },
  // A customer may be a member of staff too, whose mail speaks of other people.
  { table: "Mail", name: "mail_sent", where: `"to" = ANY($2) AND key !~ '^(alert|overdue|password):'`, omit: ["key", "parents"] },
  { table: "ReceivedMail", name: "mail_received", where: `(${THEIRS} OR "from" = ANY($2))`, omit: ["parents"] },
  { table: "AuditEntry", name: "history", omit: ["words"],
    where: `"subjectId" = ANY($1 || ARRAY(${SUBJECTS.join(" UNION ALL ")}))` },
];
