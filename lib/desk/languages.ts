import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { packagePath } from "@/lib/db/package-path";
import type { Tx } from "@/lib/db/types";
import { type Catalogue, type Reader, type Saying, speak } from "@/lib/domain/saying";
import type { Settings } from "./settings/schema";

let loaded: Map<string, Catalogue> | undefined;

/** Each file in `locales/` is a language. What one leaves out is said in English. */
function catalogues(): Map<string, Catalogue> {
  const folder = packagePath("locales");
  const read = (file: string): Catalogue => JSON.parse(readFileSync(join(folder, file), "utf8"));
  loaded ??= new Map(
    readdirSync(folder)
      .filter((file) => file.endsWith(".json"))
      .map((file) => [basename(file, ".json"), { ...read("en.json"), ...read(file) }]),
  );
  return loaded;
}

/** Reads in the first of these locales that has a catalogue, else the shop's, else English. */
export function readerIn(
  { shop }: Pick<Settings, "shop">,
  ...wanted: (string | null | undefined)[]
): Reader {
  for (const locale of [...wanted, shop.locale, "en"]) {
    if (!locale) continue;
    const catalogue = catalogues().get(locale) ?? catalogues().get(locale.split("-")[0] ?? "");
    if (catalogue) return { locale, catalogue, timeZone: shop.time_zone };
  }
  throw new Error("locales/en.json is missing.");
}

/** The language of the conversation comes before the one on the customer's orders. */
export async function readerOf(
  tx: Tx,
  settings: Pick<Settings, "shop">,
  { customerId, conversationId = null }: { customerId: string; conversationId?: string | null },
): Promise<Reader> {
  const [known] = await tx.$queryRaw<{ written: string | null; ordered: string | null }[]>`
    SELECT (SELECT locale FROM "Conversation" WHERE id = ${conversationId}) AS written,
      locale AS ordered
    FROM "Customer" WHERE id = ${customerId}`;
  return readerIn(settings, known?.written, known?.ordered);
}

/** For staff, for search and for the model. */
export function inEnglish(says: Saying | Saying[], settings: Pick<Settings, "shop">): string {
  return speak(says, readerIn(settings, "en"));
}
