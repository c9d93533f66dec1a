"use client";

import { type ReactNode, useState } from "react";
import { Select } from "@/components/ui/fields";
import { FIELD_NAMES, FIELDS, type Mapping } from "@/lib/imports/fields";
import type { Columns } from "@/lib/imports/order-file";

interface ColumnChoicesProps {
  columns: Columns;
  chosen: Mapping | undefined;
  startOpen: boolean;
  onChoose(mapping: Mapping): void;
}

export function ColumnChoices({
  columns,
  chosen,
  startOpen,
  onChoose,
}: ColumnChoicesProps): ReactNode {
  const [open] = useState(startOpen);
  const mapping = { ...columns.mapping, ...chosen };
  const headers = [...new Set(columns.headers.filter(Boolean))];
  const used = new Set(Object.values(columns.mapping)).size;
  return (
    <details open={open} className="rounded-lg border bg-surface">
      <summary className="cursor-pointer px-4 py-2.5">
        <span className="font-medium">Columns</span>{" "}
        <span className="text-muted">
          {used} of {headers.length} are used{columns.remembered && ", as chosen last time"}
        </span>
      </summary>
      <div className="grid gap-3 border-t p-4 sm:grid-cols-2 lg:grid-cols-4">
        <p className="col-span-full text-muted">
          The order number, the email, and the amount paid or the total are needed. What you choose
          is remembered for files with these headers.
        </p>
        {FIELD_NAMES.filter((field) => field !== "shopify_id" && field !== "captured").map(
          (field) => (
            <Select
              key={field}
              label={FIELDS[field].label}
              value={mapping[field] ?? ""}
              onChange={({ target }) =>
                onChoose({ ...columns.chosen, ...chosen, [field]: target.value })
              }
            >
              <option value="">Not in the file</option>
              {headers.map((header) => (
                <option key={header} value={header}>
                  {header}
                </option>
              ))}
            </Select>
          ),
        )}
      </div>
    </details>
  );
}
