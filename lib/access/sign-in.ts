import type { Desk } from "@/lib/desk/desk";
import { MINUTE_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { storable } from "@/lib/domain/words";
import { redeemLink } from "./links";
import { passwordMatches } from "./passwords";
import type { SessionClaims } from "./sessions";
import { forgive, giveBack, throttle } from "./throttle";

export const PER_ACCOUNT = { what: "sign-in attempts", most: 8, perMs: 15 * MINUTE_MS };
const PER_CLIENT = {
  what: "sign-in attempts from this address",
  most: 100,
  perMs: 15 * MINUTE_MS,
};

export const IDENTITY_REFUSALS = {
  unverified: refuse(
    "unauthenticated",
    "email_unverified",
    "Your identity provider has not verified your email address.",
  ),
  notStaff: refuse(
    "unauthenticated",
    "not_staff",
    "That account is not a member of staff here. Ask an admin to invite its address.",
  ),
};

export async function signInByPassword(
  desk: Desk,
  given: { email: string; password: string; client: string },
): Promise<Result<SessionClaims>> {
  const email = storable(given.email).trim().toLowerCase();
  const tooMany =
    (await throttle(desk, PER_CLIENT, given.client)) ?? (await throttle(desk, PER_ACCOUNT, email));
  if (tooMany) return tooMany;
  const staff = await desk.db.staff.findFirst({ where: { email, disabled: false } });
  const matches = await passwordMatches(given.password, staff?.passwordHash ?? null);
  if (!staff || !matches)
    return refuse("unauthenticated", "wrong_password", "That email and password do not match.");
  await forgive(desk, PER_ACCOUNT, email);
  await giveBack(desk, PER_CLIENT, given.client);
  return ok({ kind: "staff", id: staff.id, version: staff.sessionVersion });
}

export interface Identity {
  email?: unknown;
  email_verified?: unknown;
  /** Microsoft Entra's word that the address's domain belongs to the person's organisation. */
  xms_edov?: unknown;
}

/** Trust stands in for a provider's silence, never for its "no". */
function isVouchedFor({ config }: Desk, claims: Identity): boolean {
  const flag = claims.email_verified ?? claims.xms_edov ?? config.OIDC_TRUST_EMAIL;
  // Some providers send the flag as text.
  return ["true", "1"].includes(String(flag).toLowerCase());
}

/**
 * The identity provider only proves the address. Who is staff, and in which role, is the desk's own
 * record.
 */
export async function signInByIdentity(
  desk: Desk,
  claims: Identity,
): Promise<Result<SessionClaims>> {
  if (typeof claims.email !== "string" || !isVouchedFor(desk, claims))
    return IDENTITY_REFUSALS.unverified;
  const staff = await desk.db.staff.findFirst({
    where: { email: storable(claims.email).toLowerCase(), disabled: false },
  });
  return staff
    ? ok({ kind: "staff", id: staff.id, version: staff.sessionVersion })
    : IDENTITY_REFUSALS.notStaff;
}

export async function signInByLink(desk: Desk, token: string): Promise<Result<SessionClaims>> {
  const id = await redeemLink(desk, desk.db, "customer_sign_in", token);
  return id
    ? ok({ kind: "customer", id })
    : refuse("unauthenticated", "bad_link", "That link is used or too old. Ask for a new one.");
}

/** One click, with no proof. A real desk refuses it. */
export async function signInToDemo(
  desk: Desk,
  kind: SessionClaims["kind"],
  email: string,
): Promise<Result<SessionClaims>> {
  const where = { email: storable(email) };
  const staff =
    desk.demo && kind === "staff"
      ? await desk.db.staff.findFirst({ where: { ...where, disabled: false } })
      : null;
  if (staff) return ok({ kind, id: staff.id, version: staff.sessionVersion });
  const customer =
    desk.demo && kind === "customer" ? await desk.db.customer.findUnique({ where }) : null;
  return customer
    ? ok({ kind, id: customer.id })
    : refuse("unauthenticated", "not_in_demo", "That is not a person of the demo.");
}
