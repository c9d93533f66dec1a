"use server";

import { redirect } from "next/navigation";
import type { SessionKind } from "@/lib/access/sessions";
import { currentDesk } from "@/lib/desk/current";
import { signOutBrowser } from "@/lib/web/callers";

export async function signOut(kind: SessionKind): Promise<void> {
  const isStaff = kind === "staff";
  await signOutBrowser(currentDesk(), isStaff ? "staff" : "customer");
  redirect(isStaff ? "/sign-in" : "/sign-in?next=/chat");
}
