"use client";

import { type ReactNode, useState } from "react";
import { Select } from "@/components/ui/fields";
import { Card } from "@/components/ui/page";
import { DATE_FIELDS, FIELDS, type Field, type Mapping, MONEY_FIELDS } from "@/lib/imports/fields";
import type { Preview } from "@/lib/imports/preview-import";

const IGNORE = "ignore";

interface UnreadColumnsProps {
  preview: Preview;
  ignored: string[];
  onIgnore(names: string[]): void;
  onMap(mapping: Mapping): void;
}

/** An answered column stays, so that its answer can be changed. */
export function UnreadColumns({
  preview,
  ignored,
  onIgnore,
  onMap,
}: UnreadColumnsProps): ReactNode {
  const { columns, unread, unsure } = preview;
  const [answered, setAnswered] = useState<Preview["unsure"]>([]);
  const waved = ignored.map((name): [string, string] => [name, ""]);
  const asked = [...new Map([...waved, ...answered, ...unsure])].sort(([a], [b]) =>
    a.localeCompare(b),
  );
  if (unread.length + asked.length === 0) return null;
  const fields: Field[] = [...MONEY_FIELDS, ...DATE_FIELDS];
  const chosenFor = (name: string): Field | undefined =>
    fields.find((field) => columns?.chosen[field] === name);
  const answer = (name: string, example: string, value: string): void => {
    const before = chosenFor(name);
    const field = fields.find((one) => one === value);
    setAnswered([...answered, [name, example]]);
    onIgnore([...ignored.filter((other) => other !== name), ...(value === IGNORE ? [name] : [])]);
    if (before || field)
      onMap({
        ...columns?.chosen,
        ...(before && { [before]: undefined }),
        ...(field && { [field]: name }),
      });
  };
  return (
    <Card
      title="What is not read"
      description={
        unsure.length > 0 &&
        "Some of it looks like money or a date. Until you say what it is, staff check those orders' refunds."
      }
    >
      {asked.length > 0 && (
        <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
          {asked.map(([name, example]) => (
            <Select
              key={name}
              label={`What is in "${name}"?`}
              hint={example && `Such as ${example}`}
              value={ignored.includes(name) ? IGNORE : (chosenFor(name) ?? "")}
              onChange={({ target }) => answer(name, example, target.value)}
            >
              <option value="">Not sure</option>
              <option value={IGNORE}>Nothing that changes a refund</option>
              {columns?.headers.includes(name) &&
                fields.map((field) => (
                  <option key={field} value={field}>
                    {FIELDS[field].label}
                  </option>
                ))}
            </Select>
          ))}
        </div>
      )}
      {unread.length > 0 && (
        <p className="wrap-anywhere text-muted">Not read: {unread.join(", ")}.</p>
      )}
    </Card>
  );
}
