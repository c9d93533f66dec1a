import { z } from "zod";
import { storeToken } from "@/lib/access/tokens";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { text } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";

export const newTokenInput = z.object({ name: text(80) });

/** A Prisma filter: an admin looks after everyone's tokens, and anyone else after their own. */
export function tokensOpenTo(staff: StaffActor): { staffId?: string } {
  return hasRole(staff, "admin") ? {} : { staffId: staff.id };
}

/** Only ever for oneself, so that nobody can approve in a colleague's name. */
export function createToken(
  desk: Desk,
  staff: StaffActor,
  { name }: z.infer<typeof newTokenInput>,
): Promise<Result<string>> {
  return desk.db.$transaction(async (tx) => {
    const at = desk.clock.now();
    await audit(tx, {
      at,
      actor: staff,
      action: "token.created",
      subjectId: staff.id,
      detail: { name },
    });
    return ok(await storeToken(tx, { staffId: staff.id, name }, at));
  });
}

export function revokeToken(desk: Desk, staff: StaffActor, id: string): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const at = desk.clock.now();
    const [token] = await tx.apiToken.updateManyAndReturn({
      where: { id, revokedAt: null, ...tokensOpenTo(staff) },
      data: { revokedAt: at },
    });
    if (!token)
      return refuse(
        "not_found",
        "token_not_found",
        "You have no such token, or it is already revoked.",
      );
    await audit(tx, {
      at,
      actor: staff,
      action: "token.revoked",
      subjectId: token.staffId,
      detail: { name: token.name },
    });
    return ok(null);
  });
}
