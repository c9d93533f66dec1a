import { resolve } from "node:path";
import { packagePath } from "@/lib/db/package-path";
import { pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { RUN_SETTINGS } from "./plan-eval";

const SAMPLE_PRICES = ["--input-price", "0.40", "--output-price", "1.60"];

function quoted(word: string): string {
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}

/**
 * For a POSIX shell on the desk's machine. The settings travel in it, as a running desk holds its
 * embedded database alone.
 */
export function evalCommand(settings: Settings): string {
  const given = {
    ...Object.fromEntries(RUN_SETTINGS.map((key) => [key, settings[key]])),
    mode: settings.mode === "guided" ? undefined : settings.mode,
    model: settings.model,
  };
  return [
    ...["node", resolve(packagePath("lib/cli/launch.mjs")), "eval"],
    ...(pricesOf(settings) ? [] : SAMPLE_PRICES),
    ...["--max-cost", "1.00", "--out", "result.json", "--settings", JSON.stringify(given)],
  ]
    .map(quoted)
    .join(" ");
}
