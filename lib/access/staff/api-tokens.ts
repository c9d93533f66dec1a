import type { z } from "zod";
import { storeToken } from "@/lib/access/tokens";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { programsAmong } from "./create-staff";
import type { newTokenInput } from "./inputs";

/** A Prisma filter: an admin looks after everyone's tokens, and anyone else after their own. */
export function tokensOpenTo(staff: StaffActor): { staffId?: string } {
  return hasRole(staff, "admin") ? {} : { staffId: staff.id };
}

/** For oneself or a program, never a colleague, so that nobody can approve in another's name. */
export async function createToken(
  desk: Desk,
  staff: StaffActor,
  { name, programId }: z.infer<typeof newTokenInput>,
): Promise<Result<string>> {
  if (programId && !hasRole(staff, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    if (programId) {
      const [program] = await programsAmong(tx, [programId]);
      if (!program)
        return refuse(
          "invalid",
          "not_a_program",
          "That is not a program. People make their own tokens.",
        );
      if (program.disabled)
        return refuse(
          "conflict",
          "staff_disabled",
          `${program.name} is disabled: enable it first.`,
        );
    }
    const [staffId, at] = [programId ?? staff.id, desk.clock.now()];
    await audit(tx, {
      at,
      actor: staff,
      action: "token.created",
      subjectId: staffId,
      detail: { name },
    });
    return ok(await storeToken(tx, { staffId, name }, at));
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
