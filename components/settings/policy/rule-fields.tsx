import type { ReactNode } from "react";
import { Controller } from "react-hook-form";
import { Checkbox, Input, Textarea } from "@/components/ui/fields";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";
import { ORDER_STATUSES } from "@/lib/domain/order";
import { label } from "@/lib/domain/words";
import { PairRows } from "../form/pair-rows";
import { RETURN_AMOUNTS, type RuleDraft } from "./rule-draft";

function ReturnTerms({ form }: { form: DeskForm<RuleDraft> }): ReactNode {
  return (
    <div className="grid gap-3 rounded-lg border p-3">
      {RETURN_AMOUNTS.map((field) => (
        <Controller
          key={field.path}
          name={field.path}
          control={form.control}
          render={({ field: { value, onChange }, fieldState: { error } }) => (
            <PairRows field={field} rows={value} error={error?.message} onChange={onChange} />
          )}
        />
      ))}
      <Input
        label="Deduct for damage, in percent"
        inputMode="numeric"
        placeholder="Staff decide"
        hint="Of each unit that comes back damaged. Never taken from a withdrawal by law."
        {...form.field("damage_percent")}
      />
    </div>
  );
}

export function RuleFields({ form }: { form: DeskForm<RuleDraft> }): ReactNode {
  return (
    <>
      <Input
        label="Reason"
        hint="A short name that customers choose from, such as “Missing part”."
        {...form.field("name")}
      />
      <div className="grid gap-3 sm:grid-cols-3">
        <Input
          label="Percent refunded"
          inputMode="numeric"
          hint="Of what was paid for the items."
          {...form.field("percent")}
        />
        <Input
          label="Window, in days"
          inputMode="numeric"
          placeholder="No time limit"
          hint="From delivery, or else from the order date."
          {...form.field("within_days")}
        />
        <Input
          label="Late by over, in minutes"
          inputMode="numeric"
          placeholder="No threshold"
          hint="Staff are asked to check an order that was less late."
          {...form.field("late_minutes")}
        />
      </div>
      <Textarea
        label="Wording"
        rows={2}
        hint="Customers and staff are quoted this. Keep it true to the figures."
        {...form.field("text")}
      />
      <fieldset className="flex flex-wrap gap-x-4 gap-y-1">
        <legend className="mb-1 font-medium">Only for orders that are</legend>
        {ORDER_STATUSES.map((status) => (
          <Checkbox
            key={status}
            label={label(status)}
            value={status}
            {...form.register("statuses")}
          />
        ))}
        <p className="w-full text-muted text-xs">With none ticked, the rule covers every status.</p>
      </fieldset>
      <div className="grid gap-3 sm:grid-cols-2">
        <Checkbox
          label="The goods must come back"
          hint="Staff are asked to check until the return is recorded."
          {...form.tick("requires_return")}
        />
        <Checkbox
          label="Refund hours pro rata"
          hint="When off, a line sold by the hour is refunded whole."
          {...form.tick("pro_rata_hours")}
        />
      </div>
      {form.watch("requires_return") && <ReturnTerms form={form} />}
      <Textarea
        label="Excluded items"
        rows={2}
        hint='One a line, or with commas between: words from an item&apos;s name, such as "gift card", or a line&apos;s id.'
        {...form.field("excluded_items")}
      />
    </>
  );
}
