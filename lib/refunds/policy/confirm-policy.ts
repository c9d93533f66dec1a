import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { differences } from "@/lib/desk/settings/diff";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";

const SUBJECT_ID = "policy";

/** Records that a manager has read the rules and keeps them as they are. */
export async function confirmPolicy(desk: Desk, staff: StaffActor): Promise<Result<null>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  const detail = { settings_version: (await currentSettings(desk.db)).version };
  await audit(desk.db, {
    at: desk.clock.now(),
    actor: staff,
    action: "policy.confirmed",
    subjectId: SUBJECT_ID,
    detail,
  });
  return ok(null);
}

/** False while the desk runs on default rules that nobody has agreed to. */
export async function policyIsChosen(tx: Tx, { policy }: Settings): Promise<boolean> {
  if (differences(DEFAULT_SETTINGS.policy, policy).length > 0) return true;
  return (
    (await tx.auditEntry.findFirst({
      where: { subjectId: SUBJECT_ID, action: "policy.confirmed" },
    })) !== null
  );
}
