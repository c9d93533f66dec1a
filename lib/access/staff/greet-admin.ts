import { createLink } from "@/lib/access/links";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { COMMAND_LINE } from "@/lib/domain/actor";
import { lockStaff } from "./create-staff";
import { saveDetails, withChange } from "./update-staff";

/** Until the only member of staff has done anything, another address can only be a correction. */
async function correctFirstAdmin(desk: Desk, tx: Tx, email: string): Promise<void> {
  await lockStaff(tx);
  const [first, second] = await tx.staff.findMany({ take: 2 });
  if (!first || second || first.email === email) return;
  if (await tx.auditEntry.findFirst({ where: { actorId: first.id } })) return;
  await saveDetails(desk, tx, COMMAND_LINE, first, withChange(first, { email }));
}

/** Follows a corrected `ADMIN_EMAIL`, and gives what a start must tell the admin, if anything. */
export async function greetAdmin(desk: Desk): Promise<string | null> {
  const { ADMIN_EMAIL: email } = desk.config;
  if (!email) return null;
  await desk.db.$transaction((tx) => correctFirstAdmin(desk, tx, email));
  const admin = await desk.db.staff.findUnique({ where: { email } });
  if (!admin)
    return `ADMIN_EMAIL (${email}) is nobody's address here. To correct one, sign in with it and open Settings, Team.`;
  if (admin.passwordHash || admin.disabled) return null;
  const link = await createLink(desk, desk.db, "staff_password", admin.id);
  return `Choose the admin's password with this one-time link: ${link}`;
}
