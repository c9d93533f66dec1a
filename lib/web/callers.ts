import { cookies, headers } from "next/headers";
import {
  customerOfSession,
  endSession,
  type SessionKind,
  sessionCookie,
  staffOfSession,
} from "@/lib/access/sessions";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type Role, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";

export const SIGNED_OUT = refuse(
  "unauthenticated",
  "unauthenticated",
  "You are signed out. Sign in again, and nothing will be lost.",
);

export async function heldCookie(desk: Desk, kind: SessionKind): Promise<string | undefined> {
  return (await cookies()).get(sessionCookie(desk, kind).name)?.value;
}

/**
 * Tabs share a cookie, so a page says whom it shows. Once the cookie is another person's, that page
 * is signed out.
 */
async function ifShown<Person extends { id: string }>(
  person: Person | null,
): Promise<Person | null> {
  const shownId = (await headers()).get("x-desk-shown");
  return shownId === null || shownId === person?.id ? person : null;
}

export async function signedInStaff(desk: Desk): Promise<StaffActor | null> {
  return ifShown(await staffOfSession(desk, await heldCookie(desk, "staff")));
}

/** A pass replaces the cookie, so a new identity in the widget never sees the last one's chat. */
export async function signedInCustomer(desk: Desk, pass?: unknown): Promise<Customer | null> {
  if (typeof pass === "string") return customerOfSession(desk, pass);
  return ifShown(await customerOfSession(desk, await heldCookie(desk, "customer")));
}

export async function signOutBrowser(desk: Desk, kind: SessionKind): Promise<void> {
  await endSession(desk, await heldCookie(desk, kind));
  (await cookies()).set({ ...sessionCookie(desk, kind), value: "", expires: new Date(0) });
}

export function withRole(staff: StaffActor | null, role: Role): Result<StaffActor> {
  if (!staff) return SIGNED_OUT;
  return hasRole(staff, role) ? ok(staff) : needsRole(role);
}

export async function clientAddress(): Promise<string> {
  return (await headers()).get("x-desk-client") ?? "unknown";
}
