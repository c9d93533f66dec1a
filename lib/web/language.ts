import { headers } from "next/headers";
import type { Customer } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { firstSpoken, type Language, languages, readerIn } from "@/lib/desk/languages";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { currentSettings } from "@/lib/desk/settings/read";
import { locale } from "@/lib/domain/input/fields";
import type { Refusal, Result } from "@/lib/domain/result";
import { type Reader, refusalFor } from "@/lib/domain/saying";
import { onDesk } from "./faults";

export const LANGUAGE_COOKIE = "refund-desk-language";

const CHOSEN = new RegExp(`(?:^|; )${LANGUAGE_COOKIE}=([\\w-]+)`);
const MOST_BROWSER_LANGUAGES = 20;

function valid(tag: string | null | undefined): string | undefined {
  return tag ? locale.safeParse(tag).data : undefined;
}

/**
 * A choice comes first, then `?lang=` in the address, the customer's orders and the browser. Null
 * when the desk speaks none of them.
 */
export function localeAsked(sent: Headers, customer?: Customer | null): string | null {
  const query = new URLSearchParams(sent.get("x-desk-path")?.split("?")[1]);
  // Browsers list their languages best first.
  const accepted = sent.get("accept-language")?.split(",", MOST_BROWSER_LANGUAGES) ?? [];
  return firstSpoken(
    valid(CHOSEN.exec(sent.get("cookie") ?? "")?.[1]),
    customer?.chosenLocale,
    valid(query.get("lang")),
    customer?.locale,
    ...accepted.map((entry) => valid(entry.split(";")[0]?.trim())),
  );
}

/** Whoever is at the other end of this page or action. */
export async function visitorReader(desk: Desk, customer?: Customer | null): Promise<Reader> {
  return readerIn(await currentSettings(desk.db), localeAsked(await headers(), customer));
}

/** What `LanguageProvider` needs. */
export interface PageLanguage {
  reader: Reader;
  offered: Language[];
}

export async function pageLanguage(desk: Desk, customer?: Customer | null): Promise<PageLanguage> {
  return { reader: await visitorReader(desk, customer), offered: languages() };
}

/** As `onDesk`, with any refusal in the visitor's language. */
export async function forVisitor<T extends Result<unknown> | Response>(
  sent: Headers,
  findCustomer: (desk: Desk) => Promise<Customer | null>,
  work: (desk: Desk, customer: Customer | null, reader: Reader) => Promise<T>,
): Promise<T | Refusal> {
  // Until the database has answered, only the browser can say.
  let reader = readerIn(DEFAULT_SETTINGS, localeAsked(sent));
  const answer = await onDesk(async (desk) => {
    const customer = await findCustomer(desk);
    reader = readerIn(await currentSettings(desk.db), localeAsked(sent, customer));
    return work(desk, customer, reader);
  });
  return answer instanceof Response || answer.ok ? answer : refusalFor(reader, answer);
}
