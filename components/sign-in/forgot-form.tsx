"use client";

import { type ReactNode, useState } from "react";
import { askForPasswordLink } from "@/app/sign-in/actions";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function ForgotForm(): ReactNode {
  const ask = useAction(askForPasswordLink);
  const [askedFor, setAskedFor] = useState<string | null>(null);
  const submit = async (email: string): Promise<void> =>
    setAskedFor((await ask.run({ email })).ok ? email : null);
  return (
    <Form onSubmit={(field) => submit(field("email"))}>
      <Input label="Your work email" name="email" type="email" autoComplete="username" required />
      <Notice tone="bad">{ask.error}</Notice>
      <Notice tone="good">
        {askedFor &&
          `If ${askedFor} is a member of staff, a link is on its way. It works once, within an hour.`}
      </Notice>
      <Button type="submit" variant="primary" disabled={ask.pending}>
        Email me a password link
      </Button>
    </Form>
  );
}
