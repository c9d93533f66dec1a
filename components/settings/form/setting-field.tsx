import type { ReactNode } from "react";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { valueAt } from "@/lib/desk/settings/diff";
import type { Draft, Pair } from "./drafts";
import type { FieldSpec } from "./field-spec";
import { PairRows } from "./pair-rows";

interface SettingFieldProps {
  field: FieldSpec;
  draft: Draft;
  error?: string;
  onChange(draft: Draft): void;
}

export function SettingField({ field, draft, error, onChange }: SettingFieldProps): ReactNode {
  const { label, hint } = field;
  switch (field.kind) {
    case "switch":
      return (
        <Checkbox
          label={label}
          hint={hint}
          checked={draft === true}
          onChange={({ target }) => onChange(target.checked)}
        />
      );
    case "amounts":
    case "parameters":
      return <PairRows field={field} rows={draft as Pair[]} error={error} onChange={onChange} />;
    case "choice":
      return (
        <Select
          label={label}
          hint={hint}
          error={error}
          value={String(draft)}
          onChange={({ target }) => onChange(target.value)}
        >
          {Object.entries(field.options).map(([value, name]) => (
            <option key={value} value={value}>
              {name}
            </option>
          ))}
        </Select>
      );
    default:
      return (
        <Input
          label={label}
          hint={hint}
          error={error}
          value={String(draft)}
          inputMode={field.kind === "text" ? "text" : "decimal"}
          autoComplete="off"
          placeholder={
            field.empty ?? `Default: ${valueAt(DEFAULT_SETTINGS, field.path.split("."))}`
          }
          onChange={({ target }) => onChange(target.value)}
        />
      );
  }
}
