import { stat } from "node:fs/promises";
import type { Db } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { ok, type Result } from "@/lib/domain/result";
import { storable } from "@/lib/domain/words";
import type { OrderSource } from "@/lib/refunds/compare-orders";
import { headersKey, type Layout, layoutOf, mapColumns } from "./columns";
import { csvGrids } from "./csv-grids";
import type { Orders } from "./entry";
import type { Mapping } from "./fields";
import { type JsonFormat, jsonFormatOf, jsonOrders } from "./json-orders";
import { FILE_TOO_LARGE, MAX_FILE_BYTES } from "./limits";
import type { ImportOptions } from "./options";
import { sheetOrders } from "./sheet-orders";
import { findTable, type Grid } from "./table";
import { openTextFile, unreadable } from "./text-file";
import { isWorkbook, workbookGrids } from "./workbook";

export type Format = JsonFormat | Layout | "workbook";

export interface Columns {
  headers: string[];
  mapping: Mapping;
  /** The part of the mapping that someone chose. */
  chosen: Mapping;
  /** Unread columns that were said not to matter. */
  ignored: string[];
  /** An earlier import of the same headers chose the mapping. */
  remembered: boolean;
}

export interface OrderFile {
  format: Format;
  columns: Columns | null;
  /** Set when it was told from the content, and is not Unicode, which is never mistaken. */
  guessedEncoding?: string;
  check(): Promise<Result<Orders>>;
}

async function openSheet(
  db: Db,
  grids: (Grid & { name?: string })[],
  given: ImportOptions,
): Promise<Result<OrderFile>> {
  const table = findTable(grids);
  if (!table)
    return unreadable(
      "The file is not JSON, JSON Lines or a CSV or workbook with a row of headers.",
    );
  const { headers } = table;
  const saved = await db.columnMapping.findUnique({ where: { headersKey: headersKey(headers) } });
  const options = {
    ...given,
    mapping: given.mapping ?? (saved?.mapping as Mapping | undefined) ?? {},
    ignore: given.ignore ?? saved?.ignored ?? [],
  };
  const mapping = mapColumns(table, options.mapping);
  if (!mapping.ok) return mapping;
  const otherSheets = grids.flatMap((grid) =>
    grid.name && grid !== table.grid ? `Sheet ${storable(grid.name)}` : [],
  );
  const layout = layoutOf(headers);
  return ok({
    format: layout === "csv" && grids[0]?.name ? "workbook" : layout,
    columns: {
      headers,
      mapping: mapping.value,
      chosen: options.mapping,
      ignored: options.ignore,
      remembered: saved !== null && !given.mapping,
    },
    check: () => sheetOrders(table, mapping.value, options, otherSheets),
  });
}

/** Tells a file's encoding, format and columns from its content. */
export async function openOrderFile(
  db: Db,
  path: string,
  given: ImportOptions,
): Promise<Result<OrderFile>> {
  if ((await stat(path)).size > MAX_FILE_BYTES) return FILE_TOO_LARGE;
  const { shop } = await currentSettings(db);
  // UTC is what a shop has until it chooses, so it says nothing about the file's times.
  const shopZone = shop.time_zone === "UTC" ? undefined : shop.time_zone;
  const options = { ...given, time_zone: given.time_zone ?? shopZone };
  if (await isWorkbook(path)) {
    const sheets = await workbookGrids(path);
    return sheets.ok ? openSheet(db, sheets.value, options) : sheets;
  }
  const opened = await openTextFile(path, options.encoding);
  if (!opened.ok) return opened;
  const file = opened.value;
  const guessedEncoding =
    options.encoding || /^(utf|ascii)/i.test(file.encoding) ? undefined : file.encoding;
  const format = jsonFormatOf(file.head);
  if (format)
    return ok({
      format,
      columns: null,
      guessedEncoding,
      check: () => jsonOrders(file, format, options),
    });
  const sheet = await openSheet(db, csvGrids(file), options);
  return sheet.ok ? ok({ ...sheet.value, guessedEncoding }) : sheet;
}

export async function rememberColumns(
  db: Db,
  headers: string[],
  { mapping, ignore: ignored }: ImportOptions,
): Promise<void> {
  if (!mapping && !ignored) return;
  const key = { headersKey: headersKey(headers) };
  await db.columnMapping.upsert({
    where: key,
    create: { ...key, mapping: mapping ?? {}, ignored },
    update: { mapping, ignored },
  });
}

export function sourceOf({ columns }: OrderFile, options: ImportOptions): OrderSource {
  return {
    from: columns ? "sheet" : "file",
    changeOwners: options.change_owners,
    acceptOlder: options.accept_older,
  };
}
