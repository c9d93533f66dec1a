import { X } from "lucide-react";
import type { ReactNode } from "react";
import type { FieldErrors } from "@/components/settings/form/field-errors";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { CAP_LABELS, CAP_NAMES, type Caps } from "@/lib/refunds/standing-approvals/terms";

export const NO_CAPS: Caps = { currency: "", refund: "", customer: "", day: "" };

const LABELS = { currency: "Currency", ...CAP_LABELS };

export function CapsRows({
  rows,
  errors,
  onChange,
}: {
  rows: Caps[];
  errors: FieldErrors;
  onChange(rows: Caps[]): void;
}): ReactNode {
  return (
    <>
      {rows.map((row, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a row's only name is the text being typed into it
        <fieldset key={index} className="flex min-w-0 items-start gap-1">
          <legend className="sr-only">Caps {index + 1}</legend>
          <div className="grid flex-1 gap-2 sm:grid-cols-[6rem_1fr_1.3fr_1fr]">
            {(["currency", ...CAP_NAMES] as const).map((name) => (
              <Input
                key={name}
                label={LABELS[name]}
                inputMode={name === "currency" ? "text" : "decimal"}
                value={row[name]}
                error={errors[`caps.${index}.${name}`]}
                onChange={({ target }) =>
                  onChange(rows.with(index, { ...row, [name]: target.value }))
                }
              />
            ))}
          </div>
          {rows.length > 1 && (
            <Button
              variant="quiet"
              className="mt-6"
              aria-label={`Remove caps ${index + 1}`}
              onClick={() => onChange(rows.toSpliced(index, 1))}
            >
              <X size={16} aria-hidden />
            </Button>
          )}
        </fieldset>
      ))}
      <Button size="small" className="self-start" onClick={() => onChange([...rows, NO_CAPS])}>
        Add a currency
      </Button>
    </>
  );
}
