import type { z } from "zod";
import { storeToken } from "@/lib/access/tokens";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import type { newStaffInput } from "./inputs";
import { type PasswordLink, sendPasswordLink } from "./password-link";

type NewStaff = z.infer<typeof newStaffInput>;

const FIRST_TOKEN = "First token";

/** Those of `ids` who were added with a token, and have never chosen a password. */
export async function programsAmong(tx: Tx, ids: string[]): Promise<Staff[]> {
  return tx.$queryRaw<Staff[]>`
    SELECT * FROM "Staff" s WHERE id = ANY(${ids}::text[]) AND "passwordHash" IS NULL AND EXISTS (
      SELECT FROM "ApiToken"
      WHERE "staffId" = s.id AND name = ${FIRST_TOKEN} AND "createdAt" = s."createdAt")`;
}

/** Two admins who demote each other at once, or take one address, must not both succeed. */
export async function lockStaff(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk staff'))`;
}

export function emailTaken(email: string): Refusal {
  return refuse("conflict", "email_taken", `${email} is already a member of staff.`);
}

async function addPerson<T>(
  desk: Desk,
  admin: StaffActor,
  person: NewStaff,
  letIn: (tx: Tx, staff: Staff) => Promise<T>,
): Promise<Result<T>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    await lockStaff(tx);
    const at = desk.clock.now();
    const [staff] = await tx.staff.createManyAndReturn({
      data: [{ id: newId("stf"), ...person, createdAt: at }],
      skipDuplicates: true,
    });
    if (!staff) return emailTaken(person.email);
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
    api_token: await storeToken(tx, { staffId: id, name: FIRST_TOKEN }, createdAt),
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
