import { headers } from "next/headers";
import { redirect } from "next/navigation";
import { cache } from "react";
import type { Customer } from "@/lib/db/types";
import { currentDesk } from "@/lib/desk/current";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, type Role, type StaffActor } from "@/lib/domain/actor";
import { type Say, sayTo } from "@/lib/domain/saying";
import { storable } from "@/lib/domain/words";
import { signedInCustomer, signedInStaff } from "./callers";
import { visitorReader } from "./language";

export interface PageProps {
  params: Promise<{ id: string }>;
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/**
 * The desk, for a page. Reading the request first keeps Next from drawing the page at build time.
 */
export async function pageDesk(): Promise<Desk> {
  await headers();
  return currentDesk();
}

async function toSignIn(): Promise<never> {
  const asked = new URL((await headers()).get("x-desk-path") ?? "/", "http://desk");
  asked.searchParams.delete("_rsc");
  const lang = asked.searchParams.get("lang");
  const language = lang ? `&lang=${encodeURIComponent(lang)}` : "";
  redirect(`/sign-in?next=${encodeURIComponent(asked.pathname + asked.search)}${language}`);
}

const staffOfRequest = cache(signedInStaff);

/** Every staff page calls this itself: a layout does not run again on navigation. */
export async function requireStaff(role: Role): Promise<{ desk: Desk; staff: StaffActor }> {
  const desk = await pageDesk();
  const staff = (await staffOfRequest(desk)) ?? (await toSignIn());
  if (!hasRole(staff, role)) redirect(`/not-allowed?needs=${role}`);
  return { desk, staff };
}

export async function requireCustomer(): Promise<{ desk: Desk; customer: Customer }> {
  const desk = await pageDesk();
  return { desk, customer: (await signedInCustomer(desk)) ?? (await toSignIn()) };
}

/** Speaks the language of the shopper who asked for this page. */
export async function visitorSay(): Promise<Say> {
  const desk = await pageDesk();
  return sayTo(await visitorReader(desk, await signedInCustomer(desk)));
}

/** Next decodes a route's parameters, but not a page's. */
export async function pageId({ params }: Pick<PageProps, "params">): Promise<string> {
  return storable(decodeURIComponent((await params).id));
}

/** The address's parameters, without the empty and the repeated ones. */
export async function pageQuery({
  searchParams,
}: Pick<PageProps, "searchParams">): Promise<Record<string, string | undefined>> {
  return Object.fromEntries(
    Object.entries(await searchParams).flatMap(([key, value]) =>
      typeof value === "string" && value ? [[key, storable(value)]] : [],
    ),
  );
}
