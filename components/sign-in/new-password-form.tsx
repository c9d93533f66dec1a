"use client";

import type { ReactNode } from "react";
import { choosePassword } from "@/app/sign-in/actions";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { MIN_PASSWORD_LENGTH, newPasswordInput } from "@/lib/access/sign-in-inputs";
import { AS_FILLED, signInAndGo } from "./use-sign-in";

export function NewPasswordForm({ token, email }: { token: string; email: string }): ReactNode {
  const form = useDeskForm({
    values: { password: AS_FILLED },
    schema: newPasswordInput,
    toInput: ({ password }) => ({ token, password }),
    async action(input: { token: string; password: string }) {
      const chosen = await choosePassword(input);
      if (!chosen.ok) return chosen;
      const signedIn = await signInAndGo("password", { email, password: input.password }, "/");
      if (signedIn.ok) return signedIn;
      const message = `Your password is saved, but you are not signed in. ${signedIn.message}`;
      return { ...signedIn, message };
    },
    afterSave: "leave",
    warnsOfUnsaved: false,
  });
  return (
    <Form form={form}>
      <Input label="Email" name="email" value={email} autoComplete="username" readOnly />
      <Input
        label="New password"
        hint={`At least ${MIN_PASSWORD_LENGTH} characters. A few words work well.`}
        type="password"
        autoComplete="new-password"
        {...form.field("password")}
      />
      <Submit form={form} className="*:flex-1">
        Save and sign in
      </Submit>
    </Form>
  );
}
