import { createLink, dropLinks } from "@/lib/access/links";
import { throttle } from "@/lib/access/throttle";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Staff, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { queueMail } from "@/lib/desk/outbox/mail";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { span } from "@/lib/domain/words";

export interface PasswordLink {
  email: string;
  link: string;
  /** False when the desk has no mail server, and the link must be passed on by hand. */
  mailQueued: boolean;
}

const PER_ACCOUNT = { what: "requests for a password link", most: 3, perMs: HOUR_MS };
const PER_CLIENT = {
  what: "requests for a password link from this address",
  most: 20,
  perMs: HOUR_MS,
};

/** With no `admin`, anyone may have asked for it, so it lasts an hour and not three days. */
export async function sendPasswordLink(
  desk: Desk,
  tx: Tx,
  staff: Staff,
  admin?: StaffActor,
): Promise<PasswordLink> {
  const lifeMs = admin ? 3 * DAY_MS : HOUR_MS;
  const link = await createLink(desk, tx, "staff_password", staff.id, lifeMs);
  const invited = admin && !staff.passwordHash;
  const opening = invited
    ? `${admin.name} has invited you to Refund Desk, in the ${staff.role} role.`
    : `${admin?.name ?? "Someone"} asked for a new password for your Refund Desk account. If you need none, ignore this mail.`;
  const mailQueued = await queueMail(desk, tx, {
    key: `password:${staff.id}:${newId("link")}`,
    to: staff.email,
    subject: invited ? "Your invitation to Refund Desk" : "Choose a new password for Refund Desk",
    text: `${opening}\n\nChoose your password here. The link works once, for ${span(lifeMs)}.\n\n${link}`,
  });
  return { email: staff.email, link, mailQueued };
}

/**
 * A new invitation, or a way in for someone who forgot their password. It replaces their earlier
 * links.
 */
export async function issuePasswordLink(
  desk: Desk,
  admin: StaffActor,
  staffId: string,
): Promise<Result<PasswordLink>> {
  if (!hasRole(admin, "admin")) return needsRole("admin");
  return desk.db.$transaction(async (tx) => {
    const staff = await tx.staff.findUnique({ where: { id: staffId } });
    if (!staff)
      return refuse("not_found", "staff_not_found", `There is no member of staff "${staffId}".`);
    if (staff.disabled)
      return refuse("conflict", "staff_disabled", `${staff.name} is disabled: enable them first.`);
    await dropLinks(tx, staff.id);
    await audit(tx, {
      at: desk.clock.now(),
      actor: admin,
      action: "staff.link_issued",
      subjectId: staff.id,
    });
    return ok(await sendPasswordLink(desk, tx, staff, admin));
  });
}

/** Answers the same whether or not the address is a member of staff's. */
export async function requestPasswordReset(
  desk: Desk,
  given: { email: string; client: string },
): Promise<Result<null>> {
  if (!desk.mail)
    return refuse(
      "conflict",
      "no_mail",
      "This desk sends no mail. Ask an admin for a password link.",
    );
  const tooMany =
    (await throttle(desk, PER_CLIENT, given.client)) ??
    (await throttle(desk, PER_ACCOUNT, given.email));
  if (tooMany) return tooMany;
  const staff = await desk.db.staff.findFirst({ where: { email: given.email, disabled: false } });
  if (staff) await desk.db.$transaction((tx) => sendPasswordLink(desk, tx, staff));
  return ok(null);
}
