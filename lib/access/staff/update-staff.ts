import { z } from "zod";
import { dropLinks } from "@/lib/access/links";
import { audit } from "@/lib/db/audit";
import type { Staff } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, ROLES, type StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";

export const staffChangeInput = z.object({
  id,
  role: z.enum(ROLES).optional(),
  disabled: z.boolean().optional(),
});

/**
 * A form also sends what it showed, so that it cannot put back what a colleague has changed since.
 */
export const staffEditInput = staffChangeInput.extend({
  seen: z.object({ role: z.enum(ROLES), disabled: z.boolean() }),
});

type StaffChange = z.infer<typeof staffChangeInput> & Partial<z.infer<typeof staffEditInput>>;

export type StaffJson = Pick<Staff, "id" | "email" | "name" | "role" | "disabled">;

export async function updateStaff(
  desk: Desk,
  admin: StaffActor,
  { id, seen, ...change }: StaffChange,
): Promise<Result<StaffJson>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    // Two admins who demote each other at once must not both succeed.
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk staff'))`;
    const before = await tx.staff.findUnique({ where: { id } });
    if (!before)
      return refuse("not_found", "staff_not_found", `There is no member of staff "${id}".`);
    if (seen && (seen.role !== before.role || seen.disabled !== before.disabled)) {
      const now = `${before.disabled ? "disabled" : "enabled"}, in the ${before.role} role`;
      return refuse(
        "conflict",
        "stale_version",
        `Nothing was saved. Someone changed ${before.name} after you opened this page: they are now ${now}.`,
      );
    }
    const { role = before.role, disabled = before.disabled } = change;
    const stepsDown = before.role === "admin" && (role !== "admin" || disabled);
    if (
      stepsDown &&
      (await tx.staff.count({ where: { role: "admin", disabled: false, id: { not: id } } })) === 0
    ) {
      return refuse(
        "conflict",
        "last_admin",
        "The desk needs an admin: make someone else one first.",
      );
    }
    if (role !== before.role || disabled !== before.disabled) {
      await tx.staff.update({
        where: { id },
        data: { role, disabled, sessionVersion: { increment: disabled ? 1 : 0 } },
      });
      if (disabled) await dropLinks(tx, id);
      const detail = { role, disabled, role_before: before.role, disabled_before: before.disabled };
      await audit(tx, {
        at: desk.clock.now(),
        actor: admin,
        action: "staff.changed",
        subjectId: id,
        detail,
      });
    }
    return ok({ id, email: before.email, name: before.name, role, disabled });
  });
}
