import { isRecord } from "@/lib/desk/settings/merge-patch";

/** A model writes a tool's arguments as text. Null unless that is a JSON object. */
export function parseArguments(text: string): Record<string, unknown> | null {
  try {
    const parsed: unknown = JSON.parse(text);
    return isRecord(parsed) ? parsed : null;
  } catch {
    return null;
  }
}
