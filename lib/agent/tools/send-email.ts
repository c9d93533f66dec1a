import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { fingerprint } from "@/lib/db/fingerprint";
import { newId } from "@/lib/db/ids";
import { assistantActor } from "@/lib/domain/actor";
import { freeText } from "@/lib/domain/input/fields";
import { saying } from "@/lib/domain/saying";
import { openTask } from "@/lib/threads/tasks";
import { defineTool } from "./define-tool";

export const sendEmail = defineTool({
  name: "send_email",
  description: "Draft an email to this customer, if they ask for one. Staff approve it.",
  risk: "consequential",
  input: z.object({
    subject: freeText(200).overwrite((subject) => subject.replace(/\s+/g, " ")),
    body: freeText(4000),
  }),
  async run(mail, { desk, tx, run, words }) {
    const { conversationId, customerId, id: runId } = run;
    const id = newId("eml");
    const at = desk.clock.now();
    const draft = {
      id,
      customerId,
      conversationId,
      runId,
      ...mail,
      fingerprint: fingerprint(mail),
      status: "pending",
      createdAt: at,
    } as const;
    const { count } = await tx.emailDraft.createMany({ data: [draft], skipDuplicates: true });
    if (count === 0)
      return {
        outcome: "already_done",
        result: { status: "already_drafted" },
        says: [saying("run.email_again")],
      };
    await openTask(tx, {
      kind: "email",
      subjectId: id,
      summary: "An email to approve",
      customerId,
      conversationId,
      runId,
      customerWords: words,
      openedAt: at,
    });
    await audit(tx, { at, actor: assistantActor(runId), action: "email.drafted", subjectId: id });
    return {
      outcome: "ok",
      result: { status: "pending" },
      says: [saying("run.email_drafted")],
    };
  },
});
