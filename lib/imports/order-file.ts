import type { Db } from "@/lib/db/types";
import { ok, type Result } from "@/lib/domain/result";
import { headersKey, isShopify, mapColumns } from "./columns";
import { csvOrders } from "./csv-orders";
import { findTable } from "./csv-table";
import type { Orders } from "./entry";
import type { Mapping } from "./fields";
import { type JsonFormat, jsonFormatOf, jsonOrders } from "./json-orders";
import type { ImportOptions } from "./options";
import { openTextFile, unreadable } from "./text-file";

export type Format = JsonFormat | "shopify" | "csv";

export interface Columns {
  headers: string[];
  mapping: Mapping;
  /** An earlier import of the same headers chose the mapping. */
  remembered: boolean;
}

export interface OrderFile {
  format: Format;
  columns: Columns | null;
  check(): Promise<Result<Orders>>;
}

/** Tells a file's encoding, format and columns from its content. */
export async function openOrderFile(
  db: Db,
  path: string,
  options: ImportOptions,
): Promise<Result<OrderFile>> {
  const opened = await openTextFile(path, options.encoding);
  if (!opened.ok) return opened;
  const file = opened.value;
  const json = jsonFormatOf(file.head);
  if (json)
    return ok({
      format: json,
      columns: null,
      check: () => jsonOrders(file, json, options.time_zone),
    });

  const table = findTable(file.head);
  if (!table) return unreadable("The file is not JSON, JSON Lines or a CSV with a row of headers.");
  const { headers } = table;
  const saved = options.mapping
    ? null
    : await db.columnMapping.findUnique({ where: { headersKey: headersKey(headers) } });
  const mapping = mapColumns(
    table,
    options.mapping ?? (saved?.mapping as Mapping | undefined) ?? {},
  );
  if (!mapping.ok) return mapping;
  return ok({
    format: isShopify(headers) ? "shopify" : "csv",
    columns: { headers, mapping: mapping.value, remembered: saved !== null },
    check: () => csvOrders(file, table, mapping.value, options),
  });
}

export async function rememberMapping(db: Db, headers: string[], mapping: Mapping): Promise<void> {
  const key = { headersKey: headersKey(headers) };
  await db.columnMapping.upsert({ where: key, create: { ...key, mapping }, update: { mapping } });
}
