import { domainToASCII, domainToUnicode } from "node:url";
import type { Customer, Tx } from "@/lib/db/types";

const INTERNATIONAL = /\P{ASCII}|(^|\.)xn--/u;
// Node reads a domain as a URL's host, and would cut it short or decode it at these.
const URL_SYNTAX = /[/?#%\\]/;

/** The address with its domain in Unicode, then in punycode. Empty for any other kind of domain. */
export function standardSpellings(address: string): string[] {
  const start = address.lastIndexOf("@") + 1;
  const domain = address.slice(start);
  if (start === 0 || !INTERNATIONAL.test(domain) || URL_SYNTAX.test(domain)) return [];
  const ascii = domainToASCII(domain);
  return ascii ? [domainToUnicode(ascii), ascii].map((end) => address.slice(0, start) + end) : [];
}

/** The ways to write one lower-case address, the given one first. */
export function spellingsOf(address: string): string[] {
  return [...new Set([address, ...standardSpellings(address)])];
}

/** Equal for all the spellings of one address. */
export function addressKey(address: string): string {
  return standardSpellings(address)[0] ?? address;
}

export function sameAddress(one: string, other: string): boolean {
  return addressKey(one) === addressKey(other);
}

/**
 * Usually one or none. An older desk may hold a record for each spelling, each with its own orders:
 * the one spelt as given comes first.
 */
export async function customersAt(tx: Tx, address: string): Promise<Customer[]> {
  const spellings = spellingsOf(address);
  const found = await tx.$queryRaw<Customer[]>`
    SELECT * FROM "Customer" WHERE email = ANY(${spellings}::text[])`;
  return spellings.flatMap((spelling) => found.filter(({ email }) => email === spelling));
}

/** Stands for the address of someone who gave none. */
export function noAddress(customerId: string): string {
  return `${customerId}@unknown.invalid`;
}

export function hasAddress({ email }: Pick<Customer, "email">): boolean {
  return !email.endsWith(".invalid");
}
