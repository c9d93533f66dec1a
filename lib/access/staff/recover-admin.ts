import { createLink } from "@/lib/access/links";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { COMMAND_LINE } from "@/lib/domain/actor";
import { HOUR_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";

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
