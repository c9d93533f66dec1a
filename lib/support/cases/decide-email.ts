import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { EmailDraft, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { readerOf } from "@/lib/desk/languages";
import { mailCustomer } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { saying, speak } from "@/lib/domain/saying";
import { closeTask } from "@/lib/threads/tasks";
import { lockOpenTask, NO_SUCH_CASE } from "./lock-case";

export const emailDecisionInput = z.object({
  case_id: id,
  task_id: id.optional(),
  send: z.boolean(),
});

async function mailDraft(desk: Desk, tx: Tx, draft: EmailDraft): Promise<boolean> {
  const reader = await readerOf(tx, await currentSettings(tx), draft);
  return mailCustomer(desk, tx, draft.customerId, {
    key: `draft:${draft.id}`,
    conversationId: draft.conversationId,
    automatic: false,
    subject: draft.subject,
    text: `${draft.body}\n\n${speak([saying("mail.draft_checked"), saying("mail.translated")], reader)}`,
  });
}

/**
 * Sends or discards a mail that the model wrote. It goes once, and only to the customer on record.
 */
export function decideEmail(
  desk: Desk,
  staff: StaffActor,
  { case_id, task_id, send }: z.infer<typeof emailDecisionInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const open = await lockOpenTask(tx, case_id, task_id);
    if (!open.ok) return open;
    const draft =
      open.value.kind === "email" &&
      (await tx.emailDraft.findUnique({ where: { id: open.value.subjectId } }));
    if (!draft) return NO_SUCH_CASE;
    if (send && !(await mailDraft(desk, tx, draft))) {
      const why = desk.mail
        ? "this customer has no address"
        : "the desk has no mail server (SMTP_URL)";
      return refuse("unavailable", "cannot_mail", `Nothing was sent: ${why}.`);
    }
    const at = desk.clock.now();
    const outcome = send ? "approved" : "discarded";
    await tx.emailDraft.update({
      where: { id: draft.id },
      data: { status: send ? "approved" : "rejected", decidedById: staff.id },
    });
    await closeTask(tx, {
      kind: "email",
      subjectId: draft.id,
      outcome,
      closedById: staff.id,
      closedAt: at,
    });
    await audit(tx, {
      at,
      actor: staff,
      action: `email.${outcome}`,
      subjectId: draft.id,
      detail: { run_id: draft.runId },
    });
    return ok(null);
  });
}
