import { createLink } from "@/lib/access/links";
import { audit } from "@/lib/db/audit";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { COMMAND_LINE } from "@/lib/domain/actor";
import { HOUR_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { lockStaff } from "./create-staff";
import { saveDetails, withChange } from "./update-staff";

/**
 * A password link for an admin who is locked out. Only the command line calls it, as that already
 * holds the database.
 */
export async function recoverAdmin(desk: Desk, email: string): Promise<Result<string>> {
  return desk.db.$transaction(async (tx) => {
    const admins = await tx.staff.findMany({
      where: { role: "admin", disabled: false },
      orderBy: { email: "asc" },
    });
    const admin = admins.find((staff) => staff.email === email.trim().toLowerCase());
    if (!admin)
      return refuse(
        "not_found",
        "not_admin",
        `${email} is not an admin here: use ${admins.map((staff) => staff.email).join(" or ")}.`,
      );
    await audit(tx, {
      at: desk.clock.now(),
      actor: COMMAND_LINE,
      action: "staff.link_issued",
      subjectId: admin.id,
    });
    return ok(await createLink(desk, tx, "staff_password", admin.id, HOUR_MS));
  });
}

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
