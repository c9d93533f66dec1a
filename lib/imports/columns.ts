import { fingerprint } from "@/lib/db/fingerprint";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import type { Table } from "./csv-table";
import { FIELD_NAMES, FIELDS, type Mapping } from "./fields";

/** "Order ID", "order_id" and "Order Id (required)" are one header. */
function plain(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\(.*?\)|[^\p{L}\p{N}]/gu, "");
}

const USUAL_HEADERS = FIELD_NAMES.map((field) => ({
  field,
  names: FIELDS[field].headers.split("|").map(plain).filter(Boolean),
}));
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

export function isShopify(headers: string[]): boolean {
  const has = (name: string): boolean => findHeader(headers, name) !== undefined;
  return (
    has("Name") &&
    (has("Lineitem name") || has("Lineitem price")) &&
    !has("Order id") &&
    !has("Order number")
  );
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
    ...(/^(yes|no|true|false)$/i.test(under(usual.paid)) && {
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
  return { ...Object.fromEntries(found), ...shopify };
}

/** Each field's header, spelt as the file has it. `chosen` overrides the usual meanings. */
export function mapColumns(table: Table, chosen: Mapping): Result<Mapping> {
  const { headers } = table;
  const wanted = { ...settledByContent(table, usualMapping(headers)), ...chosen };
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
