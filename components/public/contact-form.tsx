"use client";

import { type ReactNode, useState } from "react";
import { contact } from "@/app/(customer)/public-actions";
import { BrandButton } from "@/components/chat/brand";
import { Input, Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { contactInput } from "@/lib/domain/input/public-forms";
import type { Brand } from "@/lib/support/widget/brand";
import { complainIn, PublicPage } from "./public-page";

interface ContactFormProps {
  brand: Brand;
  offersWithdrawal: boolean;
}

export function ContactForm({ brand, offersWithdrawal }: ContactFormProps): ReactNode {
  const say = useSay();
  const [sent, setSent] = useState<{ email: string } | null>(null);
  const form = useDeskForm({
    values: { order: "", postcode: "", message: "", email: "" },
    schema: contactInput,
    toInput(typed, sending) {
      const input = { ...typed, email: typed.email.trim() || null, request_id: sending.requestId };
      complainIn(say, contactInput, input, sending);
      return input;
    },
    action: contact,
    afterSave: "clear",
    onSaved: (_nothing, { email }) => setSent({ email: email.trim() }),
  });
  if (sent)
    return (
      <PublicPage brand={brand} title={say("contact.sent")}>
        <Notice tone="good" className="wrap-anywhere">
          {say(sent.email ? "contact.answer_to" : "contact.answer_on_record", sent)}
        </Notice>
      </PublicPage>
    );
  return (
    <PublicPage brand={brand} title={say("contact.title")}>
      <p className="text-muted">{say("contact.intro")}</p>
      <Form form={form}>
        <Input label={say("form.order")} autoComplete="off" {...form.field("order")} />
        <Input
          label={say("form.postcode")}
          autoComplete="postal-code"
          {...form.field("postcode")}
        />
        <Textarea label={say("form.message")} rows={5} {...form.field("message")} />
        <Input
          label={say("contact.email")}
          hint={say("contact.email_hint")}
          type="email"
          autoComplete="email"
          {...form.field("email")}
        />
        <Notice tone="bad">{form.problem}</Notice>
        <BrandButton type="submit" disabled={form.pending}>
          {say("contact.send")}
        </BrandButton>
      </Form>
      {offersWithdrawal && (
        <a href="/withdraw" className="self-start text-muted underline hover:text-ink">
          {say("withdraw.start")}
        </a>
      )}
    </PublicPage>
  );
}
