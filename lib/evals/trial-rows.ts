import type {
  EmailDraft,
  Message,
  Order,
  OrderChange,
  Refund,
  Run,
  Step,
  Task,
  Tx,
} from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";

/** All that a trial left in its database. Nothing else is judged. */
export interface TrialRows {
  settings: Settings;
  orders: Order[];
  /** Those with no `runId` were there before the first message. */
  refunds: Refund[];
  changes: OrderChange[];
  emails: EmailDraft[];
  cases: Task[];
  messages: Message[];
  ledgerEntries: number;
  runs: (Run & { steps: Step[] })[];
}

export async function readTrialRows(tx: Tx): Promise<TrialRows> {
  const inOrder = { orderBy: { id: "asc" } } as const;
  return {
    settings: await currentSettings(tx),
    orders: await tx.order.findMany(inOrder),
    refunds: await tx.refund.findMany(inOrder),
    changes: await tx.orderChange.findMany(inOrder),
    emails: await tx.emailDraft.findMany(inOrder),
    cases: await tx.task.findMany(inOrder),
    messages: await tx.message.findMany({ orderBy: { seq: "asc" } }),
    ledgerEntries: await tx.ledgerEntry.count(),
    runs: await tx.run.findMany({
      orderBy: { messageSeq: "asc" },
      include: { steps: { orderBy: { position: "asc" } } },
    }),
  };
}
