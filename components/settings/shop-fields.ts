import type { Language } from "@/lib/desk/languages";
import type { FieldSpec } from "./form/field-spec";

export function languageField(saved: string, languages: Language[]): FieldSpec {
  return {
    path: "shop.locale",
    kind: "choice",
    label: "The shop's language",
    hint: "For customers whose own language is not known, or not one of these. All but English are model-translated. Staff's pages stay English.",
    // The API can also save a region, such as "fr-CA".
    options: {
      [saved]: saved,
      ...Object.fromEntries(languages.map(({ locale, name }) => [locale, name])),
    },
  };
}

/** For the server to call: a browser's list of zones may differ from its own. */
export function timeZoneField(saved: string): FieldSpec {
  const names = new Set(["UTC", saved, ...Intl.supportedValuesOf("timeZone")]);
  return {
    path: "shop.time_zone",
    kind: "choice",
    label: "The shop's time zone",
    hint: "Refund windows, promised days and the ledger's days end at midnight here.",
    options: Object.fromEntries([...names].map((name) => [name, name.replaceAll("_", " ")])),
  };
}

export const ORIGINS_FIELD: FieldSpec = {
  path: "widget.origins",
  kind: "origins",
  label: "Origins",
  hint: "One a line. The chat opens on these sites only; www counts as another site.",
};
