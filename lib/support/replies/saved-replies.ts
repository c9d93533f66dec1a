import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { SavedReply, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import type { savedReplyInput } from "@/lib/domain/input/support-tools";
import { ok, type Result, refuse } from "@/lib/domain/result";

const MAX_REPLIES = 200;

export function savedReplies(tx: Tx): Promise<SavedReply[]> {
  return tx.savedReply.findMany({ orderBy: { title: "asc" }, take: MAX_REPLIES });
}

export async function saveReply(
  desk: Desk,
  staff: StaffActor,
  { id, version, title, text }: z.infer<typeof savedReplyInput>,
): Promise<Result<SavedReply>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk saved replies'))`;
    const all = await savedReplies(tx);
    const before = all.find((reply) => reply.id === id);
    const namesake = all.find((reply) => reply.title === title);
    // A save that is tried again after its answer was lost.
    if (namesake?.text === text && (!id || namesake === before)) return ok(namesake);
    if (id && !before)
      return refuse("not_found", "reply_not_found", "Someone has deleted this reply.");
    if (before && before.version !== version)
      return refuse(
        "conflict",
        "stale_version",
        `Someone changed this reply after you opened it, to: “${before.text}”`,
      );
    if (namesake && namesake !== before)
      return refuse("conflict", "title_taken", "title: is already the title of another reply");
    if (!before && all.length >= MAX_REPLIES)
      return refuse(
        "conflict",
        "too_many_replies",
        `There are ${MAX_REPLIES} saved replies. Delete one first.`,
      );
    const saved = await tx.savedReply.upsert({
      where: { id: id ?? "" },
      create: { id: newId("rpl"), title, text },
      update: { title, text, version: { increment: 1 } },
    });
    const at = desk.clock.now();
    await audit(tx, {
      at,
      actor: staff,
      action: "reply.saved",
      subjectId: saved.id,
      detail: { title },
    });
    return ok(saved);
  });
}

export async function deleteReply(
  desk: Desk,
  staff: StaffActor,
  { id }: { id: string },
): Promise<Result<null>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    const { count } = await tx.savedReply.deleteMany({ where: { id } });
    if (count > 0)
      await audit(tx, {
        at: desk.clock.now(),
        actor: staff,
        action: "reply.deleted",
        subjectId: id,
      });
    return ok(null);
  });
}
