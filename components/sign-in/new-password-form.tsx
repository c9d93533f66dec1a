"use client";

import type { ReactNode } from "react";
import { choosePassword } from "@/app/sign-in/actions";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import { useSignIn } from "./use-sign-in";

export function NewPasswordForm({
  token,
  email,
  minLength,
}: {
  token: string;
  email: string;
  minLength: number;
}): ReactNode {
  const choose = useAction(choosePassword);
  const signIn = useSignIn("password", "/");
  const submit = async (password: string): Promise<void> => {
    if ((await choose.run({ token, password })).ok) await signIn.run({ email, password });
  };
  return (
    <Form onSubmit={(field) => submit(field("password"))}>
      <Input label="Email" name="email" value={email} autoComplete="username" readOnly />
      <Input
        label="New password"
        hint={`At least ${minLength} characters. A few words work well.`}
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={minLength}
        required
      />
      <Notice tone="bad">
        {choose.error ??
          (signIn.error && `Your password is saved, but you are not signed in. ${signIn.error}`)}
      </Notice>
      <Button type="submit" variant="primary" disabled={choose.pending || signIn.pending}>
        Save and sign in
      </Button>
    </Form>
  );
}
