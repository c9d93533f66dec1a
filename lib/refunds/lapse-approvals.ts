import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { DESK } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { whyFirstLapsed } from "./approve-refund";
import { lockRefund } from "./lock-refund";
import { takeBackApproval } from "./take-back";

/**
 * Clears first approvals that no longer count, so that the inbox shows it. A second approval checks
 * for itself, and does not wait for this.
 */
export async function lapseFirstApprovals(desk: Desk): Promise<void> {
  const doubtful = await desk.db.$queryRaw<{ id: string }[]>`
    SELECT r.id FROM "Refund" r JOIN "Staff" s ON s.id = r."firstApproverId"
    WHERE r.status = 'pending' AND (s.disabled OR s.role = 'support' OR EXISTS (
      SELECT FROM "AuditEntry"
      WHERE "subjectId" = s.id AND action = 'staff.changed' AND at >= r."createdAt"))`;
  for (const { id } of doubtful)
    await desk.db.$transaction(async (tx) => {
      const { refund, order } = must(await lockRefund(tx, id));
      if (refund.status !== "pending") return;
      const why = await whyFirstLapsed(tx, await currentSettings(tx), order, refund);
      if (!why) return;
      await takeBackApproval(desk, tx, id, {
        actor: DESK,
        verb: "approval_lapsed",
        detail: { why },
        why: `The first approval has lapsed: ${why}.`,
      });
    });
}
