"use client";

import { type ReactNode, useState } from "react";
import { askForPasswordLink } from "@/app/sign-in/actions";
import { askForLink } from "@/app/sign-in/link/actions";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { linkRequest } from "@/lib/access/sign-in-inputs";
import type { Result } from "@/lib/domain/result";
import { AS_FILLED } from "./use-sign-in";

interface LinkFormProps {
  label: string;
  button: string;
  ask(input: { email: string }): Promise<Result<unknown>>;
  /** The same for any address, so that nobody learns who has an account. */
  sent(email: string): string;
}

function LinkForm({ label, button, ask, sent }: LinkFormProps): ReactNode {
  const say = useSay();
  const [askedFor, setAskedFor] = useState<string>();
  const form = useDeskForm({
    values: { email: AS_FILLED },
    schema: linkRequest,
    toInput(typed, { complain }) {
      if (typed.email && !linkRequest.safeParse(typed).success)
        complain("email", say("sign_in.bad_email"));
      return typed;
    },
    action: ask,
    onSaved: (_answer, { email }) => setAskedFor(email),
    warnsOfUnsaved: false,
  });
  const isCurrent = !form.pending && !form.problem && !form.unsaved;
  return (
    <Form form={form}>
      <Input label={label} type="email" autoComplete="email" {...form.field("email")} />
      <Notice tone="good">
        {askedFor && isCurrent && `${sent(askedFor)} ${say("sign_in.hour")}`}
      </Notice>
      <Submit form={form} className="*:flex-1">
        {button}
      </Submit>
    </Form>
  );
}

/** `next` is the address in the chat that the customer was on their way to. */
export function CustomerLinkForm({ next }: { next: string }): ReactNode {
  const say = useSay();
  const conversation_id = new URLSearchParams(next.split("?")[1]).get("c");
  return (
    <LinkForm
      label={say("sign_in.email")}
      button={say("sign_in.send")}
      ask={({ email }) => askForLink({ email, conversation_id })}
      sent={(email) => say("sign_in.sent", { email })}
    />
  );
}

export function ForgotForm(): ReactNode {
  return (
    <LinkForm
      label="Your work email"
      button="Email me a password link"
      ask={askForPasswordLink}
      sent={(email) => `If ${email} is a member of staff, a link is on its way.`}
    />
  );
}
