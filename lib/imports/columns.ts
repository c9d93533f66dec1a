import { fingerprint } from "@/lib/db/fingerprint";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { FIELD_NAMES, FIELDS, type Field, type Mapping, MONEY_FIELDS } from "./fields";
import type { Table } from "./table";

/** "Order ID", "order_id" and "Order Id (required)" are one header. */
export function plain(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*?\)|[^\p{L}\p{N}]/gu, "");
}

const NEEDED: Field[] = ["id", "email", "paid", "total"];
const USUAL_HEADERS = FIELD_NAMES.map((field) => {
  const { headers, likely = "" }: { headers: string; likely?: string } = FIELDS[field];
  const split = (list: string): string[] => list.split("|").map(plain).filter(Boolean);
  return { field, names: [...split(headers), ...split(likely)], sure: split(headers) };
});
const KNOWN = new Set(USUAL_HEADERS.flatMap(({ names }) => names));

export function isKnownHeader(header: string): boolean {
  return KNOWN.has(plain(header));
}

function findHeader(headers: string[], name: string): string | undefined {
  return (
    headers.find((header) => header === name) ??
    headers.find((header) => plain(header) === plain(name))
  );
}

function isShopify(headers: string[]): boolean {
  const has = (name: string): boolean => findHeader(headers, name) !== undefined;
  return (
    has("Name") &&
    (has("Lineitem name") || has("Lineitem price")) &&
    !has("Order id") &&
    !has("Order number")
  );
}

function isStripe(headers: string[]): boolean {
  const hasAny = (...names: string[]): boolean => names.some((name) => findHeader(headers, name));
  return (
    ["id", "Amount", "Amount Refunded", "Status"].every((name) => hasAny(name)) &&
    (hasAny("Converted Amount", "PaymentIntent ID", "Seller Message", "Captured") ||
      headers.some((header) => /^created( date)? \(utc\)$/i.test(header)))
  );
}

export type Layout = "shopify" | "stripe" | "csv";

export function layoutOf(headers: string[]): Layout {
  if (isShopify(headers)) return "shopify";
  return isStripe(headers) ? "stripe" : "csv";
}

/** The fields whose columns were only guessed to hold them. */
export function guessedFields(mapping: Mapping, chosen: Mapping): Set<Field> {
  const guessed = USUAL_HEADERS.filter(
    ({ field, sure }) =>
      sure.length === 0 || !(chosen[field] || sure.includes(plain(mapping[field] ?? ""))),
  );
  const known = [...NEEDED, "payment_status"];
  return new Set(guessed.map(({ field }) => field).filter((field) => !known.includes(field)));
}

/** The same for the same columns, in any order or letter case. */
export function headersKey(headers: string[]): string {
  return fingerprint(headers.map(plain).filter(Boolean).sort());
}

/** "Customer" can hold a name or an address, and "Paid" an amount or a yes. */
function settledByContent({ headers, firstRow }: Table, usual: Mapping): Mapping {
  const under = (header: string | undefined): string =>
    (header && firstRow[headers.indexOf(header)]) ?? "";
  return {
    ...usual,
    ...(!usual.email &&
      under(usual.customer_name).includes("@") && {
        email: usual.customer_name,
        customer_name: undefined,
      }),
    ...(/^(y|n|yes|no|true|false|paid|unpaid|[✓✔])$/i.test(under(usual.paid)) && {
      paid: undefined,
      payment_status: usual.payment_status ?? usual.paid,
    }),
  };
}

function usualMapping(headers: string[]): Mapping {
  const found = USUAL_HEADERS.map(({ field, names }) => [
    field,
    names.map((name) => findHeader(headers, name)).find(Boolean),
  ]);
  const shopify = isShopify(headers) && {
    id: findHeader(headers, "Name"),
    shopify_id: findHeader(headers, "Id"),
    provider: undefined,
  };
  const stripe = layoutOf(headers) === "stripe" && {
    status: undefined,
    payment_status: findHeader(headers, "Status"),
    paid: findHeader(headers, "Amount Captured"),
    reference: findHeader(headers, "id"),
    captured: findHeader(headers, "Captured"),
  };
  return { ...Object.fromEntries(found), ...shopify, ...stripe };
}

/** Each field's header, spelt as the file has it. `chosen` overrides the usual meanings. */
export function mapColumns(table: Table, chosen: Mapping): Result<Mapping> {
  const { headers } = table;
  const usual = settledByContent(table, usualMapping(headers));
  // A column that was chosen for one amount must not count as another as well.
  const taken = MONEY_FIELDS.map((field) => plain(chosen[field] ?? ""));
  for (const field of MONEY_FIELDS)
    if (!NEEDED.includes(field) && taken.includes(plain(usual[field] ?? ""))) delete usual[field];
  const wanted = { ...usual, ...chosen };
  if (isShopify(headers) && plain(wanted.delivered_at ?? "") === "fulfilledat")
    wanted.delivered_at = undefined;
  if (isShopify(headers)) wanted.shipped_at ||= findHeader(headers, "Fulfilled at");
  const mapping: Mapping = {};
  for (const field of FIELD_NAMES) {
    const name = wanted[field];
    if (!name) continue;
    mapping[field] = findHeader(headers, name);
    if (!mapping[field])
      return refuse(
        "invalid",
        "unknown_column",
        `mapping.${field}: the file has no column "${name}".`,
      );
  }
  return ok(mapping);
}

export function missingColumns(headers: string[], mapping: Mapping): Refusal | null {
  const missing = (["id", "email", "paid"] as const).filter(
    (field) => !mapping[field] && !(field === "paid" && mapping.total),
  );
  if (missing.length === 0) return null;
  const names = missing.map((field) => FIELDS[field].label.toLowerCase()).join(", ");
  const example = JSON.stringify(Object.fromEntries(missing.map((field) => [field, "HEADER"])));
  return refuse(
    "invalid",
    "missing_columns",
    `No column was found for: ${names}. The file's headers are: ${clip(headers.filter(Boolean).join(", "), 300)}. Set mapping=${example}.`,
  );
}
