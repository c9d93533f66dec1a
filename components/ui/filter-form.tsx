import { clsx } from "clsx";
import Form from "next/form";
import type { ReactNode } from "react";
import type { z } from "zod";
import { address } from "@/lib/domain/address";
import type { Period } from "@/lib/domain/period";
import { type Result, refuse } from "@/lib/domain/result";
import { label } from "@/lib/domain/words";
import { Button, ButtonLink } from "./button";
import { Input, Select } from "./fields";
import { checkFields } from "./forms/field-errors";

/** The address's parameters, as they were typed. */
export type Filters = Record<string, string | undefined>;

/** A fault names its filter as the form does: "Cost above must be an amount". */
export function readFilters<Schema extends z.ZodType>(
  schema: Schema,
  filters: Filters,
): Result<z.output<Schema>> {
  const checked = checkFields(schema, filters, Object.keys(filters));
  if (checked.ok) return checked;
  const faults = Object.entries(checked.errors).map(([name, message]) =>
    name ? message.replace(/^This/, `“${label(name)}”`) : message,
  );
  return refuse("invalid", "invalid_input", faults.join(" "));
}

/**
 * Keeps a list's filters in its address, so that it can be shared. Its key resets the fields when a
 * link changes the address.
 */
export function FilterForm({
  path,
  filters,
  actions,
  children,
}: {
  /** Further buttons, which can read the fields. */
  actions?: ReactNode;
  path: string;
  filters: Filters;
  children: ReactNode;
}): ReactNode {
  return (
    <Form
      key={address(path, filters)}
      action={path}
      prefetch={false}
      className="grid grid-cols-2 items-end gap-2 text-xs md:flex md:flex-wrap"
    >
      {children}
      <div className={clsx("flex gap-1 text-sm", actions && "col-span-2")}>
        <Button type="submit">Apply</Button>
        {actions}
        {Object.keys(filters).some((name) => name !== "cursor") && (
          <ButtonLink href={path} prefetch={false} variant="quiet">
            Clear
          </ButtonLink>
        )}
      </div>
    </Form>
  );
}

export function PeriodFields({
  from,
  to,
  zone = "UTC",
}: Partial<Period> & { zone?: string | null }): ReactNode {
  const inZone = zone ? ` (${zone})` : "";
  return (
    <>
      <Input type="date" name="from" label={`From${inZone}`} defaultValue={from} />
      <Input type="date" name="to" label={`To${inZone}`} defaultValue={to} />
    </>
  );
}

interface ChoiceProps {
  name: string;
  label: string;
  filters: Filters;
  /** Codes, or values with their names. */
  choices: string[] | Record<string, string>;
}

/**
 * A value in the address that is no longer a choice stays one, so that the form shows what the list
 * does.
 */
export function Choice({ name, label: title, filters, choices }: ChoiceProps): ReactNode {
  const names = new Map(
    Array.isArray(choices) ? choices.map((code) => [code, label(code)]) : Object.entries(choices),
  );
  const chosen = filters[name];
  if (chosen && !names.has(chosen)) names.set(chosen, chosen);
  return (
    <Select name={name} label={title} defaultValue={chosen} className="md:w-40">
      <option value="">Any</option>
      {[...names].map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </Select>
  );
}
