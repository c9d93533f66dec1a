import type { z } from "zod";
import { dropLinks, peekLink, redeemLink } from "@/lib/access/links";
import { hashPassword } from "@/lib/access/passwords";
import { PER_ACCOUNT } from "@/lib/access/sign-in";
import type { newPasswordInput } from "@/lib/access/sign-in-inputs";
import { staffActor } from "@/lib/access/staff-actor";
import { forgive } from "@/lib/access/throttle";
import { audit } from "@/lib/db/audit";
import type { Staff } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { ok, type Result, refuse } from "@/lib/domain/result";

const BAD_LINK = refuse(
  "unauthenticated",
  "bad_link",
  "That link is used or too old. Ask for a new one.",
);

/** Whose password the link sets, or null if it no longer works. */
export async function staffOfLink(desk: Desk, token: string): Promise<Staff | null> {
  const staffId = await peekLink(desk, "staff_password", token);
  return staffId ? desk.db.staff.findFirst({ where: { id: staffId, disabled: false } }) : null;
}

/** Also ends the person's sessions and other links, in case the old password was stolen. */
export async function setPassword(
  desk: Desk,
  { token, password }: z.infer<typeof newPasswordInput>,
): Promise<Result<null>> {
  // Before the hash, so that a made-up link costs next to nothing.
  const staff = await staffOfLink(desk, token);
  if (!staff) return BAD_LINK;
  const passwordHash = await hashPassword(password);
  const result = await desk.db.$transaction(async (tx) => {
    if (!(await redeemLink(desk, tx, "staff_password", token))) return BAD_LINK;
    await tx.staff.update({
      where: { id: staff.id },
      data: { passwordHash, sessionVersion: { increment: 1 } },
    });
    await dropLinks(tx, staff.id);
    await audit(tx, {
      at: desk.clock.now(),
      actor: staffActor(staff),
      action: "staff.password_set",
      subjectId: staff.id,
    });
    return ok(null);
  });
  if (result.ok) await forgive(desk, PER_ACCOUNT, staff.email);
  return result;
}
