import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "@/lib/db/package-path";
import type { Tx } from "@/lib/db/types";
import {
  type Catalogue,
  ENGLISH,
  languageOf,
  type Reader,
  type Saying,
  speak,
} from "@/lib/domain/saying";
import type { Settings } from "./settings/schema";

let loaded: Map<string, Catalogue> | undefined;

/** Each file in the folder is a language. What one leaves out is said in English. */
export function readCatalogues(folder: string): Map<string, Catalogue> {
  const files = readdirSync(folder).filter((file) => file.endsWith(".json"));
  return new Map(
    files.map((file) => {
      const locale = basename(file, ".json");
      const phrases = JSON.parse(readFileSync(join(folder, file), "utf8"));
      return [locale, { ...ENGLISH.catalogue, "language.name": locale, ...phrases }];
    }),
  );
}

function catalogues(): Map<string, Catalogue> {
  loaded ??= readCatalogues(packagePath("locales"));
  return loaded;
}

function catalogueOf(locale: string): Catalogue | undefined {
  return catalogues().get(locale) ?? catalogues().get(languageOf(locale));
}

export interface Language {
  locale: string;
  /** In that language. */
  name: string;
}

export function languages(): Language[] {
  return [...catalogues()].map(([locale, phrases]) => ({ locale, name: phrases["language.name"] }));
}

/** The first of these locales that the desk has a catalogue for. */
export function firstSpoken(...wanted: (string | null | undefined)[]): string | null {
  return wanted.find((locale) => locale && catalogueOf(locale)) ?? null;
}

/** Reads in the first of these locales that has a catalogue, else the shop's, else English. */
export function readerIn(
  { shop }: Pick<Settings, "shop">,
  ...wanted: (string | null | undefined)[]
): Reader {
  const locale = firstSpoken(...wanted, shop.locale) ?? "en";
  return { locale, catalogue: catalogueOf(locale) ?? ENGLISH.catalogue, timeZone: shop.time_zone };
}

/** The language of the conversation comes first, then the chat's, then the orders'. */
export async function readerOf(
  tx: Tx,
  settings: Pick<Settings, "shop">,
  { customerId, conversationId = null }: { customerId: string; conversationId?: string | null },
): Promise<Reader> {
  const [known] = await tx.$queryRaw<Record<"written" | "seen" | "ordered", string | null>[]>`
    SELECT (SELECT locale FROM "Conversation" WHERE id = ${conversationId}) AS written,
      "seenLocale" AS seen, locale AS ordered
    FROM "Customer" WHERE id = ${customerId}`;
  return readerIn(settings, known?.written, known?.seen, known?.ordered);
}

/** For staff, for search and for the model. */
export function inEnglish(says: Saying | Saying[], settings: Pick<Settings, "shop">): string {
  return speak(says, readerIn(settings, "en"));
}
