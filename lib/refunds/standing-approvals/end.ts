import { staffActor } from "@/lib/access/staff-actor";
import { audit } from "@/lib/db/audit";
import type { Staff, StandingApproval, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { changesSince, touchesRule } from "@/lib/desk/settings/edit";
import { type Actor, DESK, hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { label } from "@/lib/domain/words";

export interface InForce {
  approval: StandingApproval;
  manager: StaffActor;
}

async function lockLive(tx: Tx, id: string): Promise<StandingApproval | undefined> {
  const [approval] = await tx.$queryRaw<StandingApproval[]>`
    SELECT * FROM "StandingApproval" WHERE id = ${id} AND "endedAt" IS NULL FOR NO KEY UPDATE`;
  return approval;
}

async function end(
  desk: Desk,
  tx: Tx,
  { id, reason }: StandingApproval,
  actor: Actor,
  why: string,
): Promise<void> {
  const at = desk.clock.now();
  await tx.standingApproval.update({ where: { id }, data: { endedAt: at, endedWhy: why } });
  await audit(tx, {
    at,
    actor,
    action: "standing_approval.ended",
    subjectId: id,
    detail: { reason, why },
  });
}

async function lapse(desk: Desk, tx: Tx, approval: StandingApproval, why: string): Promise<null> {
  await end(desk, tx, approval, DESK, why);
  await raiseAlert(desk, tx, {
    key: `standing_approval_ended:${approval.id}`,
    kind: "standing_approval_ended",
    text: `The standing approval for "${label(approval.reason)}" has ended: ${why}. Its refunds wait for staff again.`,
    href: "/approvals",
  });
  return null;
}

async function whyLapsed(
  tx: Tx,
  approval: StandingApproval,
  manager: Staff,
): Promise<string | null> {
  if (approval.managerLeft || manager.disabled || !hasRole(manager, "manager"))
    return `${manager.name} was disabled or lost the manager role`;
  const changes = await changesSince(tx, approval.settingsVersion);
  const change = changes.find((found) => touchesRule(found, approval.reason));
  return change ? `${change.author} changed the rule` : null;
}

/**
 * Locks the approval, so that its caps are counted by one transaction at a time. Null if it has
 * ended, or if its manager or its rule has changed, which ends it here.
 */
export async function lockInForce(desk: Desk, tx: Tx, id: string): Promise<InForce | null> {
  const approval = await lockLive(tx, id);
  if (!approval) return null;
  const manager = await tx.staff.findUniqueOrThrow({ where: { id: approval.managerId } });
  const why = await whyLapsed(tx, approval, manager);
  return why ? lapse(desk, tx, approval, why) : { approval, manager: staffActor(manager) };
}

/** Those in force. One that has lapsed is left out at once, before the desk has ended it. */
export async function approvalsInForce(tx: Tx): Promise<StandingApproval[]> {
  const inForce: StandingApproval[] = [];
  for (const approval of await tx.standingApproval.findMany({ where: { endedAt: null } })) {
    const manager = await tx.staff.findUniqueOrThrow({ where: { id: approval.managerId } });
    if (!(await whyLapsed(tx, approval, manager))) inForce.push(approval);
  }
  return inForce;
}

/** Any manager may end one. What it has already approved stays approved. */
export async function endStandingApproval(
  desk: Desk,
  staff: StaffActor,
  { id }: { id: string },
): Promise<Result<null>> {
  if (!hasRole(staff, "manager")) return needsRole("manager");
  return desk.db.$transaction(async (tx) => {
    const approval = await lockLive(tx, id);
    if (!approval)
      return refuse("conflict", "already_ended", "That standing approval is no longer in force.");
    await end(desk, tx, approval, staff, `${staff.name} ended it`);
    return ok(null);
  });
}
