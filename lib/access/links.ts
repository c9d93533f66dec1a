import type { LinkPurpose, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, HOUR_MS, later } from "@/lib/domain/clock";
import { hashSecret, newSecret } from "./secrets";

const LINKS: Record<LinkPurpose, { path: string; lifeMs: number }> = {
  customer_sign_in: { path: "/sign-in/link", lifeMs: HOUR_MS },
  staff_password: { path: "/sign-in/password", lifeMs: 3 * DAY_MS },
};

/**
 * The address of a page that works once. It asks for a click first, so a mail scanner cannot use it
 * up.
 */
export async function createLink(
  desk: Desk,
  tx: Tx,
  purpose: LinkPurpose,
  subjectId: string,
  lifeMs: number = LINKS[purpose].lifeMs,
): Promise<string> {
  const token = newSecret();
  await tx.oneTimeLink.create({
    data: {
      hash: hashSecret(token),
      purpose,
      subjectId,
      expiresAt: later(desk.clock.now(), lifeMs),
    },
  });
  return `${desk.config.PUBLIC_URL}${LINKS[purpose].path}?token=${token}`;
}

/** The id of the person that the link is for, or null if it is unknown, used or too old. */
export async function redeemLink(
  desk: Desk,
  tx: Tx,
  purpose: LinkPurpose,
  token: string,
): Promise<string | null> {
  const now = desk.clock.now();
  const [link] = await tx.oneTimeLink.updateManyAndReturn({
    where: { hash: hashSecret(token), purpose, usedAt: null, expiresAt: { gt: now } },
    data: { usedAt: now },
  });
  return link?.subjectId ?? null;
}

/** As `redeemLink`, but the link stays unused. */
export async function peekLink(
  desk: Desk,
  purpose: LinkPurpose,
  token: string,
): Promise<string | null> {
  const link = await desk.db.oneTimeLink.findFirst({
    where: { hash: hashSecret(token), purpose, usedAt: null, expiresAt: { gt: desk.clock.now() } },
  });
  return link?.subjectId ?? null;
}

/** Whether a link is of no more use, and is not known to have been someone else's. */
export async function isSpentFor(desk: Desk, token: string, subjectId: string): Promise<boolean> {
  const link = await desk.db.oneTimeLink.findFirst({ where: { hash: hashSecret(token) } });
  if (!link) return true;
  return (
    link.subjectId === subjectId && (link.usedAt !== null || link.expiresAt <= desk.clock.now())
  );
}

export async function dropLinks(tx: Tx, subjectId: string): Promise<void> {
  await tx.oneTimeLink.deleteMany({ where: { subjectId } });
}
