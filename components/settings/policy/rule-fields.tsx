import type { ChangeEvent, ReactNode } from "react";
import { Checkbox, Input, Textarea } from "@/components/ui/fields";
import { ORDER_STATUSES } from "@/lib/domain/order";
import { label } from "@/lib/domain/words";
import type { FieldErrors } from "../form/field-errors";
import type { RuleDraft } from "./rule-draft";

interface RuleFieldsProps {
  draft: RuleDraft;
  errors: FieldErrors;
  isNew: boolean;
  onChange(draft: RuleDraft): void;
}

export function RuleFields({ draft, errors, isNew, onChange }: RuleFieldsProps): ReactNode {
  const box = (
    key: "reason" | "text" | "percent" | "within_days" | "late_minutes" | "excluded_items",
  ) => ({
    value: draft[key],
    error: errors[key],
    onChange: ({ target }: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) =>
      onChange({ ...draft, [key]: target.value }),
  });
  const toggle = (key: "requires_return" | "pro_rata_hours") => ({
    checked: draft[key],
    onChange: () => onChange({ ...draft, [key]: !draft[key] }),
  });
  return (
    <>
      {isNew && (
        <Input
          label="Reason"
          hint='A short name that customers choose from, such as "missing part".'
          {...box("reason")}
        />
      )}
      <div className="grid gap-3 sm:grid-cols-3">
        <Input
          label="Percent refunded"
          inputMode="numeric"
          hint="Of what was paid for the items."
          {...box("percent")}
        />
        <Input
          label="Window, in days"
          inputMode="numeric"
          placeholder="No time limit"
          hint="From delivery, or else from the order date."
          {...box("within_days")}
        />
        <Input
          label="Late by over, in minutes"
          inputMode="numeric"
          placeholder="No threshold"
          hint="Staff are asked to check an order that was less late."
          {...box("late_minutes")}
        />
      </div>
      <Textarea
        label="Wording"
        rows={2}
        hint="Customers and staff are quoted this. Keep it true to the figures."
        {...box("text")}
      />
      <fieldset className="flex flex-wrap gap-x-4 gap-y-1">
        <legend className="mb-1 font-medium">Only for orders that are</legend>
        {ORDER_STATUSES.map((status) => (
          <Checkbox
            key={status}
            label={label(status)}
            checked={draft.statuses.includes(status)}
            onChange={({ target }) =>
              onChange({
                ...draft,
                statuses: ORDER_STATUSES.filter((one) =>
                  one === status ? target.checked : draft.statuses.includes(one),
                ),
              })
            }
          />
        ))}
        <p className="w-full text-muted text-xs">With none ticked, the rule covers every status.</p>
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-2">
        <Checkbox
          label="The goods must come back"
          hint="Staff are asked to check until the return is recorded."
          {...toggle("requires_return")}
        />
        <Checkbox
          label="Refund hours pro rata"
          hint="When off, a line sold by the hour is refunded whole."
          {...toggle("pro_rata_hours")}
        />
      </div>
      <Textarea
        label="Excluded items"
        rows={2}
        hint='One a line: words from an item&apos;s name, such as "gift card", or a line&apos;s id.'
        {...box("excluded_items")}
      />
    </>
  );
}
