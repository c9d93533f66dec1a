import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";

/**
 * Names the alerts that were on the screen, so one that arrives meanwhile is not dismissed unseen.
 */
export const dismissalInput = z.object({ alert_ids: z.array(id).min(1).max(200) });

/** For every manager. Answers how many were still open. */
export async function dismissAlerts(
  desk: Desk,
  staff: StaffActor,
  { alert_ids }: z.infer<typeof dismissalInput>,
): Promise<Result<number>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  const at = desk.clock.now();
  return desk.db.$transaction(async (tx) => {
    const dismissed = await tx.alert.updateManyAndReturn({
      where: { id: { in: alert_ids }, dismissedAt: null },
      data: { dismissedAt: at },
    });
    for (const { id: subjectId, kind } of dismissed)
      await audit(tx, { at, actor: staff, action: "alert.dismissed", subjectId, detail: { kind } });
    return ok(dismissed.length);
  });
}
