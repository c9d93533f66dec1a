/** What shops write, where it is not the standard's. */
const OTHER_CODES: Record<string, string> = { UK: "GB", EL: "GR" };
const NAME_LANGUAGES = ["en", "de", "fr", "es", "it", "nl", "pl", "pt", "sv"];
const LETTERS = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
/** Unions and placeholders, to which no parcel goes. */
const NO_COUNTRIES = ["EU", "EZ", "QO", "UN", "XA", "XB", "ZZ"];

export const EU_COUNTRIES =
  "AT BE BG CY CZ DE DK EE ES FI FR GR HR HU IE IT LT LU LV MT NL PL PT RO SE SI SK".split(" ");

let codesByName: Map<string, string> | undefined;

function names(): Map<string, string> {
  const codes = LETTERS.flatMap((first) => LETTERS.map((second) => first + second)).filter(
    (code) => !NO_COUNTRIES.includes(code) && new Intl.Locale(`und-${code}`).region === code,
  );
  const found = new Map<string, string>();
  for (const language of NAME_LANGUAGES) {
    const regions = new Intl.DisplayNames(language, { type: "region", fallback: "none" });
    for (const code of codes) {
      const name = regions.of(code);
      if (name) found.set(name.toUpperCase(), code).set(code, code);
    }
  }
  return found;
}

/** "DE" for "de", "Germany" or "Deutschland". Null for what names no country that it knows. */
export function countryCode(written: string | null): string | null {
  if (!written) return null;
  const name = written.trim().toUpperCase();
  codesByName ??= names();
  return OTHER_CODES[name] ?? codesByName.get(name) ?? null;
}
