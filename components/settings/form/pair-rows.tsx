import { Plus, X } from "lucide-react";
import { type ReactNode, useId } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { boxAtFault, type Pair } from "./drafts";
import type { FieldSpec } from "./field-spec";

const WORDS = {
  amounts: {
    name: "Currency",
    value: "Amount",
    add: "Add a currency",
    nameExample: "USD",
    valueExample: "100.00",
  },
  parameters: {
    name: "Name",
    value: "Value",
    add: "Add a parameter",
    nameExample: "temperature",
    valueExample: "0.2",
  },
};

interface PairRowsProps {
  field: Extract<FieldSpec, { kind: "amounts" | "parameters" }>;
  rows: Pair[];
  error?: string;
  onChange(rows: Pair[]): void;
}

export function PairRows({ field, rows, error, onChange }: PairRowsProps): ReactNode {
  const errorId = useId();
  const words = WORDS[field.kind];
  const fault = boxAtFault(field.kind, rows);
  // Rows that read well were refused by the schema, which judges amounts but parameters' names.
  const isMarked = (index: number, part: keyof Pair): boolean =>
    fault
      ? fault.index === index && fault.part === part
      : part === (field.kind === "amounts" ? "value" : "name");
  const box = (row: Pair, index: number, part: keyof Pair): ReactNode => (
    <Input
      label={`${words[part]} ${index + 1}`}
      hideLabel
      placeholder={`${words[part]}, such as ${words[`${part}Example`]}`}
      value={row[part]}
      autoFocus={part === "name" && row.name === "" && row.value === ""}
      className="flex-1"
      {...(error && isMarked(index, part) && { "aria-invalid": true, "aria-describedby": errorId })}
      onChange={({ target }) => onChange(rows.with(index, { ...row, [part]: target.value }))}
    />
  );
  return (
    <fieldset className="col-span-full flex min-w-0 max-w-xl flex-col items-start gap-2">
      <legend className="font-medium">{field.label}</legend>
      <p className="text-muted text-xs">{field.hint}</p>
      {rows.length === 0 && <p>{field.empty}</p>}
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row's only name is the text being typed into it
        <div key={index} className="flex w-full gap-2">
          {box(row, index, "name")}
          {box(row, index, "value")}
          <Button
            variant="quiet"
            aria-label={`Remove ${row.name || `row ${index + 1}`}`}
            onClick={() => onChange(rows.toSpliced(index, 1))}
          >
            <X size={16} aria-hidden />
          </Button>
        </div>
      ))}
      {error && (
        <p id={errorId} className="font-medium text-bad text-xs">
          {error}
        </p>
      )}
      <Button size="small" onClick={() => onChange([...rows, { name: "", value: "" }])}>
        <Plus size={14} aria-hidden /> {words.add}
      </Button>
    </fieldset>
  );
}
