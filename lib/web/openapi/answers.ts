import { z } from "zod";
import type { StaffJson } from "@/lib/access/staff/update-staff";
import { receiptSchema } from "@/lib/agent/accept-mail";
import { messageAnswerSchema } from "@/lib/agent/answer-message";
import { settingsSchema } from "@/lib/desk/settings/schema";
import { ROLES } from "@/lib/domain/actor";
import { importReportSchema } from "@/lib/imports/import-orders";
import type { Erasure } from "@/lib/operations/privacy/erase-customer";
import { orderSchema } from "@/lib/orders/order-schema";
import { refundJsonSchema } from "@/lib/refunds/refund-json";
import { returnJsonSchema } from "@/lib/refunds/returns/return-json";
import type { HelpPageJson } from "@/lib/support/help/help-page";
import { caseJsonSchema } from "@/lib/views/inbox/case-json";
import { ledgerJsonSchema } from "@/lib/views/money/ledger";
import { runJsonSchema } from "@/lib/views/runs/run-json";

/** What routes answer with, and what events hold, by their names in the document. */
export const ANSWERS = {
  Error: z.object({ error: z.object({ code: z.string(), message: z.string() }) }),
  Order: orderSchema.extend({
    payment: z.object({
      provider: refundJsonSchema.shape.provider,
      reference: z.string().nullable(),
    }),
    refundable: z.string().describe("Paid, less all that is refunded or held."),
    shop_paid: z
      .object({ amount: z.string(), currency: z.string() })
      .optional()
      .describe("Only from a connected shop: what was paid, in the shop's own currency."),
  }),
  ImportReport: importReportSchema,
  MessageAnswer: messageAnswerSchema,
  MailReceipt: receiptSchema,
  Run: runJsonSchema,
  Refund: refundJsonSchema,
  Return: returnJsonSchema,
  Case: caseJsonSchema,
  LedgerEntry: ledgerJsonSchema,
  Settings: settingsSchema.extend({ version: z.int(), author: z.string() }),
  NewStaff: z.object({ id: z.string(), api_token: z.string() }),
  Staff: z.object({
    id: z.string(),
    email: z.string(),
    name: z.string(),
    role: z.enum(ROLES),
    disabled: z.boolean(),
  }) satisfies z.ZodType<StaffJson>,
  HelpPage: z.object({
    id: z.string(),
    version: z.int(),
    title: z.string(),
    body: z.string(),
    updated_at: z.string(),
  }) satisfies z.ZodType<HelpPageJson>,
  Deleted: z.object({ id: z.string(), deleted: z.literal(true) }),
  Erasure: z.object({
    id: z.string(),
    name: z.string().nullable(),
    orders: z.int(),
    refunds: z.int(),
    conversations: z.int(),
    not_reached: z.array(z.string()),
  }) satisfies z.ZodType<Erasure>,
  OrderChange: z.object({
    change_id: z.string(),
    order_id: z.string(),
    status: orderSchema.shape.status,
    starts_at: z.iso.datetime().nullable(),
  }),
};

export type AnswerName = keyof typeof ANSWERS;
