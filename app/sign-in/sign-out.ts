"use server";

import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { type SessionKind, sessionCookie } from "@/lib/auth/sessions";
import { currentDesk } from "@/lib/desk/current";

export async function signOut(kind: SessionKind): Promise<void> {
  const isStaff = kind === "staff";
  (await cookies()).set({ ...sessionCookie(currentDesk(), isStaff ? "staff" : "customer"), value: "", maxAge: 0 });
  redirect(isStaff ? "/sign-in" : "/sign-in?next=/chat");
}
