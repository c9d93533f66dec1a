import { storable } from "@/lib/domain/words";

export const MAX_JSON_DEPTH = 64;

/** Undefined unless it is JSON. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Whatever reads JSON by recursion would overflow the stack on such a value. */
export function isTooDeep(value: unknown, levels = MAX_JSON_DEPTH): boolean {
  if (typeof value !== "object" || value === null) return false;
  return levels === 0 || Object.values(value).some((inner) => isTooDeep(inner, levels - 1));
}

/** The path to the first key or text that PostgreSQL cannot store, or null. */
export function unstorableAt(value: unknown): string[] | null {
  if (typeof value === "string") return storable(value) === value ? null : [];
  if (typeof value !== "object" || value === null) return null;
  for (const [key, inner] of Object.entries(value)) {
    const path = unstorableAt(key) ?? unstorableAt(inner);
    if (path) return [storable(key), ...path];
  }
  return null;
}
