import type { z } from "zod";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";
import type { helpPageRef } from "./help-page";
import { lockHelpPages, pageAsSeen, recordHelpVersion } from "./help-versions";

/** Its text stays in the history. */
export async function deleteHelpPage(
  desk: Desk,
  staff: StaffActor,
  { id, version }: z.infer<typeof helpPageRef>,
): Promise<Result<{ id: string; deleted: true }>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    await lockHelpPages(tx);
    const page = await pageAsSeen(tx, id, version);
    if (!page.ok) return page;
    await tx.helpPage.delete({ where: { id } });
    await recordHelpVersion(
      tx,
      staff,
      { ...page.value, version: page.value.version + 1, updatedAt: desk.clock.now() },
      "deleted",
    );
    return ok({ id, deleted: true });
  });
}
