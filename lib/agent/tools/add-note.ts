import { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import { assistantActor } from "@/lib/domain/actor";
import { freeText } from "@/lib/domain/input/fields";
import { defineTool, type ToolAnswer, type ToolContext } from "./define-tool";

export async function saveNote(text: string, { desk, tx, run }: ToolContext): Promise<ToolAnswer> {
  const note = { conversationId: run.conversationId, runId: run.id, text };
  if (await tx.note.findFirst({ where: note, select: { id: true } }))
    return { outcome: "already_done", result: { status: "already_saved" } };
  const at = desk.clock.now();
  await tx.note.createMany({ data: [{ id: newId("note"), ...note, createdAt: at }] });
  await audit(tx, {
    at,
    actor: assistantActor(run.id),
    action: "note.added",
    subjectId: run.conversationId,
  });
  return { outcome: "ok", result: { status: "saved" } };
}

export const addNote = defineTool({
  name: "add_note",
  description: "Leave a short note for staff. The customer does not see it.",
  risk: "reversible",
  input: z.object({ note: freeText(1000) }),
  run: ({ note }, context) => saveNote(note, context),
});
