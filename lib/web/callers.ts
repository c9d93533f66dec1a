import { cookies, headers } from "next/headers";
import { customerOfSession, sessionCookie, staffOfSession } from "@/lib/auth/sessions";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type Role, type StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";

export const SIGNED_OUT = refuse("unauthenticated", "unauthenticated", "You are signed out. Sign in again, and nothing will be lost.");

export async function signedInStaff(desk: Desk): Promise<StaffActor | null> {
  return staffOfSession(desk, (await cookies()).get(sessionCookie(desk, "staff").name)?.value);
}

/** A pass replaces the cookie, so a new identity in the widget never sees the last one's chat. */
export async function signedInCustomer(desk: Desk, pass?: unknown): Promise<Customer | null> {
  return customerOfSession(desk, typeof pass === "string" ? pass : (await cookies()).get(sessionCookie(desk, "customer").name)?.value);
}

export function withRole(staff: StaffActor | null, role: Role): Result<StaffActor> {
  if (!staff) return SIGNED_OUT;
  return hasRole(staff, role) ? ok(staff) : needsRole(role);
}

export async function clientAddress(): Promise<string> {
  return (await headers()).get("x-desk-client") ?? "unknown";
}
