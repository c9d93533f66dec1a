"use client";

import type { ReactNode } from "react";
import { saveShop } from "@/app/(staff)/setup/actions";
import { Checkbox, Input, Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useToast } from "@/components/ui/toast";
import { BUSINESS_KINDS, BUSINESSES, shopInput } from "@/lib/operations/setup/businesses";
import type { ShopAnswers } from "@/lib/views/settings/setup-steps";

export function ShopForm(answers: ShopAnswers): ReactNode {
  const { version, name, business, policyInUse, ownWords } = answers;
  const toast = useToast();
  const form = useDeskForm({
    values: { name, business, replace: false, own_words: ownWords },
    version,
    schema: shopInput,
    toInput: (typed, sending) => ({ ...typed, version: sending.version }),
    action: saveShop,
    onSaved: () => toast({ text: "Saved." }),
  });
  const chosen = BUSINESS_KINDS.find(
    (kind) => kind === form.watch("business") && kind !== business,
  );
  return (
    <Form form={form}>
      <div className="grid gap-3 sm:grid-cols-2">
        <Input label="Shop's name" hint="Shown in the chat, and in mail." {...form.field("name")} />
        <Select
          label="Kind of business"
          hint="It decides the rules that you start from."
          {...form.field("business")}
        >
          {business === "" && <option value="">Choose…</option>}
          {BUSINESS_KINDS.map((kind) => (
            <option key={kind} value={kind}>
              {BUSINESSES[kind].name}
            </option>
          ))}
          <option value="other">Keep the rules as they are</option>
        </Select>
      </div>
      {chosen && (
        <ul aria-label="Your starting rules" className="list-disc pl-5 text-muted">
          {BUSINESSES[chosen].rules.map(({ reason, text }) => (
            <li key={reason}>{text}</li>
          ))}
        </ul>
      )}
      {chosen && policyInUse && (
        <Checkbox
          label="Replace the rules in use with these"
          hint="A standing approval ends if its rule changes. History keeps the old rules."
          {...form.register("replace")}
        />
      )}
      <Checkbox
        label="Let the model answer in its own words"
        hint="Best left off: customers then read only sentences from your records, rules and help pages, and anything else comes to staff as a draft."
        {...form.tick("own_words")}
      />
      <Submit form={form}>Save</Submit>
    </Form>
  );
}
