import { decode, encode, type JWT } from "next-auth/jwt";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { DAY_MS, later, SECOND_MS } from "@/lib/domain/clock";
import { staffActor } from "./staff-actor";

export type SessionKind = "staff" | "customer";

/** All that a session holds. Rights are read from the database on every request. */
export interface SessionClaims {
  kind: SessionKind;
  id: string;
  version?: number;
  /** Set on renewal, to the `jti` of the first token, so that one sign-out ends them all. */
  sid?: string;
}

export const SESSION_SECONDS: Record<SessionKind, number> = {
  staff: 12 * 3600,
  customer: 7 * 24 * 3600,
};

const PASS_SECONDS = 2 * 3600;

// Outlasts the longest session, even one renewed as it ended.
const ENDED_KEPT_MS = SESSION_SECONDS.customer * SECOND_MS + DAY_MS;

/** Staff and customers have separate cookies, so one browser can be both. */
export function sessionCookie(
  { config }: Desk,
  kind: SessionKind,
): { name: string; secure: boolean } {
  const secure = config.PUBLIC_URL.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}refund-desk.${kind}`, secure };
}

/** The value of a session cookie, as next-auth writes it. */
export function sealSession(
  desk: Desk,
  claims: SessionClaims,
  maxAge: number = SESSION_SECONDS[claims.kind],
): Promise<string> {
  return encode({ token: { ...claims }, secret: desk.secret, maxAge });
}

function unseal(desk: Desk, token: string | undefined): Promise<JWT | null> {
  return decode({ token, secret: desk.secret }).catch(() => null);
}

function sessionId(claims: JWT): string {
  return String(claims.sid ?? claims.jti);
}

/** The claims to seal again as the same session, or null if it was signed out. */
export async function liveClaims(desk: Desk, claims: JWT): Promise<JWT | null> {
  const sid = sessionId(claims);
  return (await desk.db.endedSession.findUnique({ where: { id: sid } }))
    ? null
    : { ...claims, sid };
}

async function claimsOf(
  desk: Desk,
  kind: SessionKind,
  token: string | undefined,
): Promise<SessionClaims | null> {
  const claims = await unseal(desk, token);
  return claims?.kind === kind ? ((await liveClaims(desk, claims)) as SessionClaims | null) : null;
}

/**
 * Signs out one browser: every copy and renewal of this token dies, and the person's other sessions
 * go on.
 */
export async function endSession(desk: Desk, token: string | undefined): Promise<void> {
  const claims = await unseal(desk, token);
  if (!claims) return;
  const ended = { id: sessionId(claims), expiresAt: later(desk.clock.now(), ENDED_KEPT_MS) };
  await desk.db.endedSession.createMany({ data: ended, skipDuplicates: true });
}

/**
 * A customer's session for a page that can keep no cookie, such as the chat inside a shop's site.
 * The pass that the page `held` is renewed if it is this customer's, and else ended.
 */
export async function issuePass(desk: Desk, customerId: string, held?: string): Promise<string> {
  const last = await claimsOf(desk, "customer", held);
  const sid = last?.id === customerId ? last.sid : undefined;
  if (!sid) await endSession(desk, held);
  return sealSession(desk, { kind: "customer", id: customerId, sid }, PASS_SECONDS);
}

export async function staffOfSession(
  desk: Desk,
  token: string | undefined,
): Promise<StaffActor | null> {
  const claims = await claimsOf(desk, "staff", token);
  const staff = claims && (await desk.db.staff.findUnique({ where: { id: claims.id } }));
  return staff && !staff.disabled && staff.sessionVersion === claims.version
    ? staffActor(staff)
    : null;
}

export async function customerOfSession(
  desk: Desk,
  token: string | undefined,
): Promise<Customer | null> {
  const claims = await claimsOf(desk, "customer", token);
  const customer = claims && (await desk.db.customer.findUnique({ where: { id: claims.id } }));
  return customer && !customer.erasedAt ? customer : null;
}
