"use client";

import { type ReactNode, useState } from "react";
import { askForLink } from "@/app/sign-in/link/actions";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function CustomerLinkForm(): ReactNode {
  const ask = useAction(askForLink);
  const [askedFor, setAskedFor] = useState<string | null>(null);
  const submit = async (email: string): Promise<void> => {
    setAskedFor(null);
    if ((await ask.run({ email })).ok) setAskedFor(email);
  };
  return (
    <Form onSubmit={(field) => submit(field("email"))}>
      <Input
        label="The email you ordered with"
        name="email"
        type="email"
        autoComplete="email"
        required
      />
      <Notice tone="bad">{ask.error}</Notice>
      <Notice tone="good">
        {askedFor &&
          `If we know ${askedFor}, a link is on its way there. It works once, within an hour.`}
      </Notice>
      <Button type="submit" variant="primary" disabled={ask.pending}>
        Email me a link
      </Button>
    </Form>
  );
}
