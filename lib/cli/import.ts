import { statSync } from "node:fs";
import { basename } from "node:path";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import { COMMAND_LINE } from "@/lib/domain/actor";
import type { Config } from "@/lib/domain/config";
import { parse } from "@/lib/domain/input/parse";
import { SetupError } from "@/lib/domain/setup-error";
import { clip, count } from "@/lib/domain/words";
import { importOrders } from "@/lib/imports/import-orders";
import { importOptions } from "@/lib/imports/options";
import { openDesk } from "@/lib/operations/open-desk";
import { findDesk, placeOf } from "./existing-desk";

const SHOWN_SKIPS = 50;

async function openForImport(config: Config): Promise<Desk> {
  const found = await findDesk(config);
  if (found === "running") {
    throw new SetupError(
      `A running desk holds ${config.DATA_DIR}. Stop it first, or upload the file at ${config.PUBLIC_URL}/imports, or send it:\n` +
        `  curl -H "Authorization: Bearer TOKEN" --data-binary @FILE ${config.PUBLIC_URL}/api/v1/imports`,
    );
  }
  if (found !== "none") return openDesk(config, { connection: found });
  // Opening an empty database would make it the demo, which never becomes a real desk.
  if (config.ADMIN_EMAIL) return openDesk(config);
  throw new SetupError(
    `There is no desk in ${placeOf(config)}: set DATA_DIR or DATABASE_URL to your desk's, or ADMIN_EMAIL to make a new one.`,
  );
}

/**
 * The import's messages name options as the API does. A file's own text must not steer the
 * terminal.
 */
function forTerminal(message: string): string {
  return message
    .replace(
      /\b(date_order|time_zone|decimal_mark|currency|status|encoding|mapping|pending|total_per|refunded_per|ignore)=/g,
      (_all, name: string) => `--${name.replace("_", "-")} `,
    )
    .replace("set change_owners", "add --change-owners")
    .replace(/\p{Cc}/gu, " ");
}

export async function importFile(
  path: string,
  flags: Record<string, string | boolean | undefined>,
): Promise<void> {
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new SetupError(`There is no file at ${path}.`);
  const named = Object.entries(flags).map(([flag, value]) => [
    flag.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
    String(value),
  ]);
  const options = parse(importOptions, {
    ...Object.fromEntries(named),
    file_name: clip(basename(path), 200),
  });
  if (!options.ok) throw new SetupError(options.message);
  const desk = await openForImport(readConfig(process.env));
  const report = await importOrders(desk, COMMAND_LINE, path, options.value).finally(desk.close);
  if (!report.ok) throw new SetupError(forTerminal(report.message));

  const {
    id,
    imported,
    created,
    updated,
    unchanged,
    older,
    unread,
    skipped,
    skipped_count,
    warnings,
  } = report.value;
  console.log(
    `Imported ${count(imported, "order")}: ${created} new, ${updated} updated, ${unchanged} unchanged.`,
  );
  if (older > 0)
    console.error(
      `Left ${count(older, "order")} alone, as the desk has a newer version. See --accept-older.`,
    );
  if (unread.length > 0) console.log(forTerminal(`Not read: ${unread.join(", ")}.`));
  for (const warning of warnings) console.error(forTerminal(warning));
  if (skipped_count === 0) return;
  for (const { row, order_id, message } of skipped.slice(0, SHOWN_SKIPS)) {
    console.error(forTerminal(`Row ${row}${order_id ? ` (${order_id})` : ""}: ${message}`));
  }
  console.error(
    `Skipped ${count(skipped_count, "row")}, listed at ${desk.config.PUBLIC_URL}/imports/${id}`,
  );
  process.exitCode = 1;
}
