import { isRecord } from "./merge-patch";

export const MASK = "****";

/** Such as `api_key`, `accessToken`, `sig` or `Authorization`, but not `max_tokens`. */
const SECRET_NAME =
  /(key|token|secret|pass|password|pwd|auth|authorization|sig|signature|credentials?)$|^code$/i;

function maskedAddress(address: string): string {
  if (!URL.canParse(address)) return address;
  const url = new URL(address);
  const plain = url.href;
  // A user name with no password is a token.
  if (url.password) url.password = MASK;
  else if (url.username) url.username = MASK;
  for (const name of new Set(url.searchParams.keys()))
    if (SECRET_NAME.test(name)) url.searchParams.set(name, MASK);
  return url.href === plain ? address : url.href;
}

function mapTexts(
  value: unknown,
  path: string[],
  change: (text: string, path: string[]) => string,
): unknown {
  if (typeof value === "string") return change(value, path);
  if (Array.isArray(value))
    return value.map((item, at) => mapTexts(item, [...path, String(at)], change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [key, mapTexts(item, [...path, key], change)]),
  );
}

const isAddress = (path: string[]): boolean => path.join(".") === "webhooks.url";
const isParameter = (path: string[]): boolean =>
  path[0] === "model" && path[1] === "extra_parameters";

function maskedText(text: string, path: string[]): string {
  if (isParameter(path) && path.some((key) => SECRET_NAME.test(key))) return MASK;
  return isAddress(path) || isParameter(path) ? maskedAddress(text) : text;
}

/** Settings, or their value at `path`, as anyone outside the server may see them. */
export function masked<T>(value: T, path: string[] = []): T {
  return mapTexts(value, path, maskedText) as T;
}

/**
 * Puts back the secrets of values that came back as they were shown. `lost` names those that hold
 * a mask but differ: a stored password must never follow an edited address to another host.
 */
export function unmasked<T>(sent: T, stored: unknown): { value: T; lost: string[] } {
  const secrets = new Map<string, string>();
  mapTexts(stored, [], (text, path) => {
    secrets.set(JSON.stringify([path, maskedText(text, path)]), text);
    return text;
  });
  const lost: string[] = [];
  const value = mapTexts(sent, [], (text, path) => {
    const kept = secrets.get(JSON.stringify([path, text]));
    if (kept === undefined && text.includes(MASK) && (isAddress(path) || isParameter(path)))
      lost.push(path.join("."));
    return kept ?? text;
  });
  return { value: value as T, lost };
}
