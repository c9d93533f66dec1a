import { differences, nestedAt } from "@/lib/desk/settings/diff";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { ok, type Result, refuse } from "@/lib/domain/result";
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
  if (kind !== "amounts" && kind !== "parameters") return String(value ?? "");
  return differences({}, value).map(({ path, after }) => ({
    name: path.join("."),
    value: kind === "amounts" ? String(after) : parameterText(after),
  }));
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
  if (kind === "amounts")
    return ok(Object.fromEntries(pairs.map(({ name, value }) => [name, value])));
  return ok(
    pairs.reduce<unknown>(
      (all, { name, value }) => mergePatch(all, nestedAt(name.split("."), parameterValue(value))),
      {},
    ),
  );
}

/**
 * Undefined for an empty box, and NaN for anything but plain digits, so that "1,5" or "0x10" is
 * never guessed at.
 */
export function readNumber(text: string): number | undefined {
  if (text.trim() === "") return undefined;
  return /^-?\d+(\.\d+)?$/.test(text.trim()) ? Number(text) : Number.NaN;
}

/** Null for an empty box. */
export function readDraft({ kind }: FieldSpec, draft: Draft): Result<unknown> {
  if (typeof draft === "boolean") return ok(draft);
  if (typeof draft !== "string") return readPairs(kind, draft);
  return ok(kind === "number" ? (readNumber(draft) ?? null) : draft.trim() || null);
}
