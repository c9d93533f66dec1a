import { clsx } from "clsx";
import type { ReactNode } from "react";

export interface Column<Row> {
  head: string;
  cell(row: Row): ReactNode;
  /** Figures line up on the right. */
  numeric?: boolean;
  /** Left out on a phone, to keep the others in view. */
  wideOnly?: boolean;
}

interface TableProps<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey(row: Row): string | number;
}

/** Scrolls sideways on a phone. */
export function Table<Row>({ label, columns, rows, rowKey }: TableProps<Row>): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can only scroll what it can focus
    <section aria-label={label} tabIndex={0} className="relative overflow-x-auto">
      <table className="w-full text-left">
        <thead className="text-muted text-xs">
          <tr>
            {columns.map(({ head, numeric, wideOnly }) => (
              <th
                key={head}
                scope="col"
                className={clsx(
                  "whitespace-nowrap px-4 py-2 font-medium",
                  numeric && "text-right",
                  wideOnly && "max-md:hidden",
                )}
              >
                {head}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} className="border-t">
              {columns.map(({ head, cell, numeric, wideOnly }) => (
                <td
                  key={head}
                  className={clsx(
                    "px-4 py-2 align-top",
                    numeric && "whitespace-nowrap text-right",
                    wideOnly && "max-md:hidden",
                  )}
                >
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
