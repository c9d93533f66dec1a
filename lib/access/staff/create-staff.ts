import { z } from "zod";
import { storeToken } from "@/lib/access/tokens";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, ROLES, type StaffActor } from "@/lib/domain/actor";
import { email, text } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { type PasswordLink, sendPasswordLink } from "./password-link";

export const newStaffInput = z.object({ email, name: text(200), role: z.enum(ROLES) });

type NewStaff = z.infer<typeof newStaffInput>;

async function addPerson<T>(
  desk: Desk,
  admin: StaffActor,
  person: NewStaff,
  letIn: (tx: Tx, staff: Staff) => Promise<T>,
): Promise<Result<T>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    const at = desk.clock.now();
    const [staff] = await tx.staff.createManyAndReturn({
      data: [{ id: newId("stf"), ...person, createdAt: at }],
      skipDuplicates: true,
    });
    if (!staff)
      return refuse("conflict", "email_taken", `${person.email} is already a member of staff.`);
    await audit(tx, {
      at,
      actor: admin,
      action: "staff.created",
      subjectId: staff.id,
      detail: { role: person.role },
    });
    return ok(await letIn(tx, staff));
  });
}

/** Adds a member of staff who comes in by an API token. */
export function createStaff(
  desk: Desk,
  admin: StaffActor,
  person: NewStaff,
): Promise<Result<{ id: string; api_token: string }>> {
  return addPerson(desk, admin, person, async (tx, { id, createdAt }) => ({
    id,
    api_token: await storeToken(tx, { staffId: id, name: "First token" }, createdAt),
  }));
}

/** Adds a member of staff who comes in by choosing a password. */
export function inviteStaff(
  desk: Desk,
  admin: StaffActor,
  person: NewStaff,
): Promise<Result<PasswordLink>> {
  return addPerson(desk, admin, person, (tx, staff) => sendPasswordLink(desk, tx, staff, admin));
}
