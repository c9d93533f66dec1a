import { label } from "@/lib/domain/words";
import { isRecord } from "./merge-patch";
import type { Settings } from "./schema";
import { masked } from "./secrets";

/** One value that differs. A side is undefined where it has no value. */
export interface Difference {
  path: string[];
  before: unknown;
  after: unknown;
}

/** The database gives an object's keys back in its own order. */
function isSame(a: unknown, b: unknown): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, at) => differences(item, b[at]).length === 0);
  return a === b;
}

/** The leaves that differ. A list is one leaf, as it is to a merge patch. */
export function differences(before: unknown, after: unknown, path: string[] = []): Difference[] {
  const [old, next] = [before ?? undefined, after ?? undefined];
  if (isSame(old, next)) return [];
  if (![old, next].every((side) => side === undefined || isRecord(side)))
    return [{ path, before: old, after: next }];
  const [from, to] = [new Map(Object.entries(old ?? {})), new Map(Object.entries(next ?? {}))];
  return [...new Set([...from.keys(), ...to.keys()])].flatMap((key) =>
    differences(from.get(key), to.get(key), [...path, key]),
  );
}

function comparable(settings: Settings): object {
  const policy = Object.fromEntries(
    settings.policy.rules.map(({ reason, ...rule }) => [reason, rule]),
  );
  return { ...settings, policy, version: null, author: null };
}

/**
 * Rules are compared one by one, under `policy` and their reason. Secrets are compared, then
 * masked.
 */
export function settingsDifferences(before: Settings, after: Settings): Difference[] {
  return differences(comparable(before), comparable(after)).map(({ path, ...sides }) => ({
    path,
    before: masked(sides.before, path),
    after: masked(sides.after, path),
  }));
}

/** The merge patch that turns `before` into `after`. */
export function patchBetween(before: unknown, after: unknown): unknown {
  if (!isRecord(before) || !isRecord(after)) return after ?? null;
  const changed = new Set(differences(before, after).map(({ path }) => path[0] as string));
  return Object.fromEntries(
    [...changed].map((key) => [key, patchBetween(before[key], after[key])]),
  );
}

export function valueAt(root: unknown, path: string[]): unknown {
  return path.reduce(
    (value, key) => (isRecord(value) && Object.hasOwn(value, key) ? value[key] : undefined),
    root,
  );
}

/** `{a: {b: value}}` for the path `a`, `b`. */
export function nestedAt(path: string[], value: unknown): unknown {
  return path.reduceRight((inner, key) => ({ [key]: inner }), value);
}

export function pathWords(path: string[]): string {
  return path.map(label).join(" › ");
}

export function valueWords(value: unknown): string {
  if (value === undefined) return "not set";
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.map(valueWords).join(", ") || "none";
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
