import type { ReactNode } from "react";
import { Controller, type FieldValues, get } from "react-hook-form";
import { Checkbox, Input, Select, Textarea } from "@/components/ui/fields";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import type { FieldSpec } from "./field-spec";
import { PairRows } from "./pair-rows";

interface SettingFieldProps {
  form: DeskForm<FieldValues>;
  field: FieldSpec;
}

export function SettingField({ form, field }: SettingFieldProps): ReactNode {
  const { path, label, hint } = field;
  switch (field.kind) {
    case "switch":
      return <Checkbox label={label} hint={hint} {...form.tick(path)} />;
    case "origins":
      return (
        <Textarea
          label={label}
          hint={hint}
          rows={2}
          placeholder="https://shop.example.com"
          {...form.field(path)}
        />
      );
    case "lines":
      return <Textarea label={label} hint={hint} rows={4} {...form.field(path)} />;
    case "list":
      return <Textarea label={label} hint={hint} rows={2} {...form.field(path)} />;
    case "amounts":
    case "parameters":
      return (
        <Controller
          name={path}
          control={form.control}
          render={({ field: { value, onChange }, fieldState: { error } }) => (
            <PairRows field={field} rows={value} error={error?.message} onChange={onChange} />
          )}
        />
      );
    case "choice":
      return (
        <Select label={label} hint={hint} {...form.field(path)}>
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
          inputMode={field.kind === "text" ? "text" : "decimal"}
          autoComplete="off"
          placeholder={field.empty ?? `Default: ${get(DEFAULT_SETTINGS, path)}`}
          {...form.field(path)}
        />
      );
  }
}
