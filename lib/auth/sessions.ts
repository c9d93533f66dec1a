import { decode, encode } from "next-auth/jwt";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { staffActor } from "./staff-actor";

export type SessionKind = "staff" | "customer";

/** All that a session holds. Rights are read from the database on every request. */
export interface SessionClaims {
  kind: SessionKind;
  id: string;
  version?: number;
}

export const SESSION_SECONDS: Record<SessionKind, number> = { staff: 12 * 3600, customer: 7 * 24 * 3600 };

const PASS_SECONDS = 2 * 3600;

/** Staff and customers have separate cookies, so one browser can be both. */
export function sessionCookie({ config }: Desk, kind: SessionKind): { name: string; secure: boolean } {
  const secure = config.PUBLIC_URL.startsWith("https:");
  return { name: `${secure ? "__Host-" : ""}refund-desk.${kind}`, secure };
}

/** The value of a session cookie, as next-auth writes it. */
export function sealSession(desk: Desk, claims: SessionClaims, maxAge: number = SESSION_SECONDS[claims.kind]): Promise<string> {
  return encode({ token: { ...claims }, secret: desk.secret, maxAge });
}

/** A customer's session for a page that can keep no cookie, such as the chat inside a shop's site. */
export function issuePass(desk: Desk, customerId: string): Promise<string> {
  return sealSession(desk, { kind: "customer", id: customerId }, PASS_SECONDS);
}

async function claimsOf(desk: Desk, kind: SessionKind, token: string | undefined): Promise<SessionClaims | null> {
  const claims = await decode({ token, secret: desk.secret }).catch(() => null);
  return claims?.kind === kind ? (claims as unknown as SessionClaims) : null;
}

export async function staffOfSession(desk: Desk, token: string | undefined): Promise<StaffActor | null> {
  const claims = await claimsOf(desk, "staff", token);
  const staff = claims && (await desk.db.staff.findUnique({ where: { id: claims.id } }));
  return staff && !staff.disabled && staff.sessionVersion === claims.version ? staffActor(staff) : null;
}

export async function customerOfSession(desk: Desk, token: string | undefined): Promise<Customer | null> {
  const claims = await claimsOf(desk, "customer", token);
  const customer = claims && (await desk.db.customer.findUnique({ where: { id: claims.id } }));
  return customer && !customer.erasedAt ? customer : null;
}
