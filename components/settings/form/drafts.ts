import { differences, nestedAt } from "@/lib/desk/settings/diff";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { isCurrency, parseAmount } from "@/lib/domain/money";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import type { FieldSpec } from "./field-spec";

export interface Pair {
  name: string;
  value: string;
}

/** What a control holds, right or wrong. */
export type Draft = string | boolean | Pair[];

function wrong(message: string): Result<never> {
  return refuse("invalid", "invalid_input", message);
}

/** `0.2` and `true` go to the model server as a number and a flag, and anything else as text. */
function parameterValue(text: string): unknown {
  try {
    return JSON.parse(text) ?? text;
  } catch {
    return text;
  }
}

function parameterText(value: unknown): string {
  return typeof value === "string" && parameterValue(value) === value
    ? value
    : JSON.stringify(value);
}

export function toDraft({ kind }: FieldSpec, value: unknown): Draft {
  if (kind === "switch") return value === true;
  if (kind === "origins") return (value as string[]).join("\n");
  if (kind === "list") return (value as string[]).join(", ");
  if (kind !== "amounts" && kind !== "parameters") return String(value ?? "");
  return differences({}, value).map(({ path, after }) => ({
    name: path.join("."),
    value: kind === "amounts" ? String(after) : parameterText(after),
  }));
}

function readAmounts(pairs: Pair[]): Result<Record<string, string>> {
  const amounts: Record<string, string> = {};
  for (const { name, value } of pairs) {
    if (!isCurrency(name)) return wrong(`${name} is not a currency code, such as USD.`);
    const amount = readTypedAmount(value, name);
    if (!amount.ok) return amount;
    // A plain figure stays as it was written, so that an untouched row is no change.
    amounts[name] = parseAmount(value, name) === null ? amount.value : value;
  }
  return ok(amounts);
}

function readPairs(kind: FieldSpec["kind"], rows: Pair[]): Result<unknown> {
  const pairs = rows
    .map(({ name, value }) => ({
      name: kind === "amounts" ? name.trim().toUpperCase() : name.trim(),
      value: value.trim(),
    }))
    .filter(({ name, value }) => name || value);
  if (pairs.some(({ name, value }) => !name || !value))
    return wrong("Fill in both boxes of each row, or remove the row.");
  const repeated = pairs.find(({ name }, index) =>
    pairs.some(
      (other, otherIndex) => otherIndex !== index && `${other.name}.`.startsWith(`${name}.`),
    ),
  );
  if (repeated) return wrong(`${repeated.name} is listed twice.`);
  if (kind === "amounts") return readAmounts(pairs);
  return ok(
    pairs.reduce<unknown>(
      (all, { name, value }) => mergePatch(all, nestedAt(name.split("."), parameterValue(value))),
      {},
    ),
  );
}

/** The first box that keeps these rows from being read. Null when none does. */
export function boxAtFault(
  kind: FieldSpec["kind"],
  rows: Pair[],
): { index: number; part: keyof Pair } | null {
  const index = rows.findIndex((_row, at) => !readPairs(kind, rows.slice(0, at + 1)).ok);
  const row = rows[index];
  if (!row) return null;
  const withAnyValue = [...rows.slice(0, index), { ...row, value: "1" }];
  return { index, part: readPairs(kind, withAnyValue).ok ? "value" : "name" };
}

/**
 * Undefined for an empty box, and NaN for anything but plain digits, so that "1,5" or "0x10" is
 * never guessed at.
 */
export function readNumber(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  return /^-?\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : Number.NaN;
}

/** People paste a page's whole address, and part them with commas as well as lines. */
function readOrigins(text: string): Result<string[]> {
  const addresses = text.split(/[\s,]+/).filter(Boolean);
  if (text.includes("*")) return wrong("A * cannot stand for several sites. List each one.");
  const bad = addresses.find((address) => !/^https?:\/\//i.test(address) || !URL.canParse(address));
  if (bad) return wrong(`“${bad}” is not a site's address. Write it as https://shop.example.com.`);
  return ok([...new Set(addresses.map((address) => new URL(address).origin))]);
}

/** Null for an empty box. */
export function readDraft({ kind }: FieldSpec, draft: Draft): Result<unknown> {
  if (typeof draft === "boolean") return ok(draft);
  if (typeof draft !== "string") return readPairs(kind, draft);
  if (kind === "origins") return readOrigins(draft);
  if (kind === "list") return ok(draft.split(/[,\n]/).flatMap((entry) => entry.trim() || []));
  return ok(kind === "number" ? (readNumber(draft) ?? null) : draft.trim() || null);
}
