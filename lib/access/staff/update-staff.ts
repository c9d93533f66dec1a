import { dropLinks } from "@/lib/access/links";
import { audit } from "@/lib/db/audit";
import type { Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { dropUnsentMail } from "@/lib/desk/outbox/mail";
import { type Actor, hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { emailTaken, lockStaff } from "./create-staff";
import type { StaffChange, StaffDetails } from "./inputs";
import { moveCases } from "./reassign-cases";

export type StaffJson = Pick<Staff, "id" | "email" | "name" | "role" | "disabled">;

const DETAILS = ["name", "email", "role", "disabled"] as const;

function differ(one: StaffDetails, other: StaffDetails): boolean {
  return DETAILS.some((key) => one[key] !== other[key]);
}

function stale({ name, email, role, disabled }: Staff): Refusal {
  const now = `${name}, ${email}, ${role}, ${disabled ? "disabled" : "enabled"}`;
  const message = `Nothing was saved. Someone changed this person after you opened the page, to: ${now}.`;
  return refuse("conflict", "stale_version", message);
}

/**
 * An invitation may never be opened, and single sign-on may not know the address, so neither
 * counts. An admin who is asking has plainly got in.
 */
async function anotherAdminCanGetIn(tx: Tx, leavingId: string, askerId: string): Promise<boolean> {
  const waysIn = [
    { id: askerId },
    { passwordHash: { not: null } },
    { tokens: { some: { revokedAt: null } } },
  ];
  const where = { role: "admin" as const, disabled: false, id: { not: leavingId }, OR: waysIn };
  return (await tx.staff.count({ where })) > 0;
}

/** Saves and audits a change that the caller has checked. */
export async function saveDetails(
  desk: Desk,
  tx: Tx,
  actor: Actor,
  before: Staff,
  after: StaffDetails,
): Promise<void> {
  const { id } = before;
  const { name, email, role, disabled } = after;
  const moved = email !== before.email;
  // Whoever reads the old address may hold a link, or have used one.
  const signsOut = disabled || (moved && actor.id !== id);
  await tx.staff.update({
    where: { id },
    data: { name, email, role, disabled, sessionVersion: { increment: signsOut ? 1 : 0 } },
  });
  if (disabled || moved) {
    await dropLinks(tx, id);
    await dropUnsentMail(tx, `password:${id}:`);
  }
  if (disabled)
    await moveCases(tx, { fromId: id, to: null, hasLeft: true, actor, at: desk.clock.now() });
  const detail = {
    ...{ role, disabled, role_before: before.role, disabled_before: before.disabled },
    ...(name !== before.name && { name, name_before: before.name }),
    ...(moved && { email, email_before: before.email }),
  };
  await audit(tx, { at: desk.clock.now(), actor, action: "staff.changed", subjectId: id, detail });
}

/** The first admin starts with their address for a name, which then follows the address. */
export function withChange(before: Staff, change: Partial<StaffDetails>): StaffDetails {
  const {
    name = before.name,
    email = before.email,
    role = before.role,
    disabled = before.disabled,
  } = change;
  return { name: name === before.email ? email : name, email, role, disabled };
}

export async function updateStaff(
  desk: Desk,
  admin: StaffActor,
  { id, seen, ...change }: StaffChange,
): Promise<Result<StaffJson>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    await lockStaff(tx);
    const before = await tx.staff.findUnique({ where: { id } });
    if (!before)
      return refuse("not_found", "staff_not_found", `There is no member of staff "${id}".`);
    if (seen && differ(seen, before)) return stale(before);
    const after = withChange(before, change);
    const stepsDown =
      before.role === "admin" && !before.disabled && (after.role !== "admin" || after.disabled);
    if (stepsDown && !(await anotherAdminCanGetIn(tx, id, admin.id))) {
      const message =
        "The desk needs an admin who can get in, and no other has a password or a token. Make someone else an admin, and have them change your role.";
      return refuse("conflict", "last_admin", message);
    }
    const owner = await tx.staff.findFirst({ where: { email: after.email, id: { not: id } } });
    if (owner) return emailTaken(after.email);
    if (differ(before, after)) await saveDetails(desk, tx, admin, before, after);
    return ok({ id, ...after });
  });
}
