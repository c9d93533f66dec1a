import { z } from "zod";
import { storeToken } from "@/lib/auth/tokens";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, ROLES, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { email, text } from "@/lib/input/fields";

export const newStaffInput = z.object({ email, name: text(200), role: z.enum(ROLES) });

export async function createStaff(
  desk: Desk,
  admin: StaffActor,
  person: z.infer<typeof newStaffInput>,
): Promise<Result<{ id: string; api_token: string }>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    const id = newId("stf");
    const at = desk.clock.now();
    const { count } = await tx.staff.createMany({ data: [{ id, ...person, createdAt: at }], skipDuplicates: true });
    if (count === 0) return refuse("conflict", "email_taken", `${person.email} is already a member of staff.`);
    await audit(tx, { at, actor: admin, action: "staff.created", subjectId: id, detail: { role: person.role } });
    return ok({ id, api_token: await storeToken(tx, { staffId: id, name: "First token" }, at) });
  });
}
