import { z } from "zod";
import { newStaffInput, staffChangeInput } from "@/lib/access/staff/inputs";
import { apiMessageInput } from "@/lib/agent/answer-message";
import type { Role } from "@/lib/domain/actor";
import { caseEscalation, caseReply, caseRequest } from "@/lib/domain/input/case-requests";
import { pageQuery } from "@/lib/domain/input/fields";
import { receiptRequest } from "@/lib/domain/input/returns";
import { importOptions } from "@/lib/imports/options";
import { erasureInput } from "@/lib/operations/privacy/erase-customer";
import { exportInput } from "@/lib/operations/privacy/export-customer";
import { orderSchema } from "@/lib/orders/order-schema";
import { approvalInput } from "@/lib/refunds/approve-refund";
import { payByHandInput } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { retryInput } from "@/lib/refunds/failed-payouts/retry-payout";
import { markPaidInput } from "@/lib/refunds/mark-paid";
import { rejectionInput } from "@/lib/refunds/reject-refund";
import { settleInput } from "@/lib/refunds/returns/settle-refund";
import { undoReceiptInput } from "@/lib/refunds/returns/undo-receipt";
import { submissionInput } from "@/lib/refunds/submit-refund";
import { undoInput } from "@/lib/refunds/undo-approval";
import { helpPageInput } from "@/lib/support/help/help-page";
import { casesQuery } from "@/lib/views/inbox/case-json";
import { ledgerApiQuery } from "@/lib/views/money/ledger";
import { refundsQuery } from "@/lib/views/money/refunds";
import { returnsQuery } from "@/lib/views/money/returns";
import { runsQuery } from "@/lib/views/runs/run-json";
import type { AnswerName } from "./answers";

export interface Operation {
  id: string;
  summary: string;
  /** The lowest that may call it. Null needs no token. */
  role: Role | null;
  query?: z.ZodObject;
  body?: z.ZodType | "file" | "mail";
  answer: AnswerName | { listOf: AnswerName } | { mediaType: string };
  /** 200 unless given. */
  statuses?: number[];
}

const FROM_PATH = { refund_id: true } as const;

/** Keyed by the method, and the path under /api/v1. */
// biome-ignore format: one route to a few lines reads as a table
export const OPERATIONS: Record<string, Operation> = {
  "get /orders/{id}": { id: "getOrder", summary: "Read an order", role: "support", answer: "Order" },
  "put /orders/{id}": { id: "putOrder", summary: "Store an order, or replace it", role: "manager",
    body: orderSchema.partial({ id: true }), answer: "Order", statuses: [200, 201] },
  "post /imports": { id: "importOrders", summary: "Import a CSV, Excel, JSON or JSON Lines file, told from its content", role: "manager",
    query: importOptions, body: "file", answer: "ImportReport" },

  "post /messages": { id: "sendMessage", summary: "Send a customer's message, and wait for its run to end", role: "support",
    body: apiMessageInput, answer: "MessageAnswer" },
  "post /inbound-mail": { id: "receiveMail", summary: "Hand in a raw mail. A repeat gets the first answer", role: "support",
    body: "mail", answer: "MailReceipt" },
  "get /runs": { id: "listRuns", summary: "List runs, newest first", role: "manager", query: runsQuery, answer: { listOf: "Run" } },
  "get /runs/{id}": { id: "getRun", summary: "Read a run and its steps", role: "support", answer: "Run" },
  "post /runs/{id}/stop": { id: "stopRun", summary: "Stop a run", role: "support", answer: "Run" },

  "get /refunds": { id: "listRefunds", summary: "List refunds, newest first", role: "support",
    query: refundsQuery, answer: { listOf: "Refund" } },
  "post /refunds": { id: "requestRefund", summary: "Ask for a refund. A repeat gets 200 and the existing one", role: "support",
    body: submissionInput, answer: "Refund", statuses: [200, 201] },
  "get /refunds/{id}": { id: "getRefund", summary: "Read a refund", role: "support", answer: "Refund" },
  "post /refunds/{id}/approve": { id: "approveRefund", summary: "Approve a refund, within the role's limit", role: "support",
    body: approvalInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/reject": { id: "rejectRefund", summary: "Reject a refund", role: "support",
    body: rejectionInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/undo": { id: "undoApproval", summary: "Take back an approval before the refund is sent", role: "support",
    body: undoInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/mark-paid": { id: "markPaid", summary: "Record a payment made by hand", role: "support",
    body: markPaidInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/retry": { id: "retryPayout", summary: "Try a failed payout again, as a new refund that waits for approval", role: "support",
    body: retryInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/pay-by-hand": { id: "payByHand", summary: "Book a failed payout as paid by hand, as a new refund", role: "support",
    body: payByHandInput.omit(FROM_PATH), answer: "Refund" },
  "post /refunds/{id}/settle": { id: "settleRefund", summary: "End a request with a replacement, an exchange or store credit", role: "support",
    body: settleInput.omit(FROM_PATH), answer: "Refund" },
  "get /returns": { id: "listReturns", summary: "List returns, newest first", role: "support", query: returnsQuery, answer: { listOf: "Return" } },
  "post /returns/{id}/receive": { id: "receiveGoods", summary: "Add to what has come back", role: "support",
    body: receiptRequest.omit({ return_id: true }), answer: "Return" },
  "post /returns/{id}/undo": { id: "undoReceipt", summary: "Take back one receipt", role: "support",
    body: undoReceiptInput.omit({ return_id: true }), answer: "Return" },
  "get /ledger": { id: "listLedger", summary: "List payments and reversals by their own day, oldest first", role: "manager",
    query: ledgerApiQuery, answer: { listOf: "LedgerEntry" } },

  "get /cases": { id: "listCases", summary: "List open cases, oldest first", role: "support", query: casesQuery, answer: { listOf: "Case" } },
  "get /cases/{id}": { id: "getCase", summary: "Read a case, open or closed", role: "support", answer: "Case" },
  "post /cases/{id}/reply": { id: "replyToCase", summary: "Write to the customer. `close` ends what needs no decision", role: "support",
    body: caseReply, answer: "Case" },
  "post /cases/{id}/escalate": { id: "escalateCase", summary: "Put a case on hold: only a manager can then decide or pay it", role: "support",
    body: caseEscalation, answer: "Case" },
  "post /cases/{id}/lift": { id: "liftHold", summary: "Lift a hold", role: "manager", body: caseRequest, answer: "Case" },

  "get /settings": { id: "getSettings", summary: "Read the settings", role: "support", answer: "Settings" },
  "patch /settings": { id: "patchSettings", summary: "Change the settings. Widget, webhooks and retention need an admin", role: "manager",
    body: z.looseObject({}).describe("A JSON merge patch of Settings. Null restores a default."), answer: "Settings" },

  "get /help-pages": { id: "listHelpPages", summary: "List help pages", role: "support", query: pageQuery, answer: { listOf: "HelpPage" } },
  "post /help-pages": { id: "addHelpPage", summary: "Add a help page", role: "manager",
    body: helpPageInput.pick({ title: true, body: true, request_id: true }), answer: "HelpPage", statuses: [201] },
  "put /help-pages/{id}": { id: "putHelpPage", summary: "Replace a help page", role: "manager",
    body: helpPageInput.omit({ id: true, request_id: true }), answer: "HelpPage" },
  "delete /help-pages/{id}": { id: "deleteHelpPage", summary: "Delete a help page", role: "manager", answer: "Deleted" },

  "post /staff": { id: "addStaff", summary: "Add a member of staff, with a token", role: "admin",
    body: newStaffInput, answer: "NewStaff", statuses: [201] },
  "patch /staff/{id}": { id: "patchStaff", summary: "Change or disable a member of staff", role: "admin",
    body: staffChangeInput.omit({ id: true }), answer: "Staff" },
  "post /erasures": { id: "eraseCustomer", summary: "Erase one customer, and keep the books", role: "admin",
    body: erasureInput, answer: "Erasure" },
  "post /exports": { id: "exportCustomer", summary: "Download all that the desk holds on one customer", role: "admin",
    body: exportInput, answer: { mediaType: "application/json" } },
  "post /backup": { id: "backUp", summary: "Download a backup", role: "admin", answer: { mediaType: "application/gzip" } },
  "get /openapi.json": { id: "getOpenApi", summary: "Read this document", role: null, answer: { mediaType: "application/json" } },
};
