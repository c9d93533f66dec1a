import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { type Checked, checkFields, type FieldErrors } from "@/components/ui/forms/field-errors";
import { Notice } from "@/components/ui/states";
import { readTypedAmount } from "@/lib/domain/typed-amount";
import {
  CAP_LABELS,
  CAP_NAMES,
  type Caps,
  capsWarning,
  currencyCaps,
} from "@/lib/refunds/standing-approvals/terms";

export const NO_CAPS: Caps = { currency: "", refund: "", customer: "", day: "" };

const LABELS = { currency: "Currency", ...CAP_LABELS };
const NAMES = ["currency", ...CAP_NAMES] as const;

/** One row as it was typed, with amounts such as "£20". */
export function readCaps(typed: Caps): Checked<Caps> {
  const currency = currencyCaps.shape.currency.safeParse(typed.currency).data;
  if (!currency) return checkFields(currencyCaps, typed, [...NAMES]);
  const caps = { ...typed };
  const errors: FieldErrors = {};
  for (const name of CAP_NAMES) {
    const amount = readTypedAmount(typed[name], currency);
    if (amount.ok) caps[name] = amount.value;
    else errors[name] = amount.message;
  }
  if (Object.keys(errors).length > 0) return { ok: false, errors };
  return checkFields(currencyCaps, caps, [...NAMES]);
}

interface CapsRowProps {
  row: Caps;
  number: number;
  marksErrors: boolean;
  onChange(row: Caps): void;
  onRemove?(): void;
}

function CapsRow({ row, number, marksErrors, onChange, onRemove }: CapsRowProps): ReactNode {
  const read = readCaps(row);
  return (
    <>
      <fieldset className="flex min-w-0 items-start gap-1">
        <legend className="sr-only">Caps {number}</legend>
        <div className="grid flex-1 gap-2 sm:grid-cols-[6rem_1fr_1.3fr_1fr]">
          {NAMES.map((name) => (
            <Input
              key={name}
              label={LABELS[name]}
              inputMode={name === "currency" ? "text" : "decimal"}
              value={row[name]}
              error={marksErrors && !read.ok ? read.errors[name] : undefined}
              onChange={({ target }) => onChange({ ...row, [name]: target.value })}
            />
          ))}
        </div>
        {onRemove && (
          <Button
            variant="quiet"
            className="mt-6"
            aria-label={`Remove caps ${number}`}
            onClick={onRemove}
          >
            <X size={16} aria-hidden />
          </Button>
        )}
      </fieldset>
      <Notice tone="warn">{read.ok && capsWarning(read.value)}</Notice>
    </>
  );
}

export function CapsRows({
  rows,
  marksErrors,
  onChange,
}: {
  rows: Caps[];
  marksErrors: boolean;
  onChange(rows: Caps[]): void;
}): ReactNode {
  return (
    <>
      {rows.map((row, index) => (
        <CapsRow
          // biome-ignore lint/suspicious/noArrayIndexKey: a row's only name is the text being typed into it
          key={index}
          row={row}
          number={index + 1}
          marksErrors={marksErrors}
          onChange={(changed) => onChange(rows.with(index, changed))}
          onRemove={rows.length > 1 ? () => onChange(rows.toSpliced(index, 1)) : undefined}
        />
      ))}
      <Button size="small" className="self-start" onClick={() => onChange([...rows, NO_CAPS])}>
        Add a currency
      </Button>
    </>
  );
}
