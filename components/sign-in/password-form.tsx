"use client";

import type { ReactNode } from "react";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { passwordSignIn } from "@/lib/access/sign-in-inputs";
import { AS_FILLED, signInAndGo } from "./use-sign-in";

export function PasswordForm({ next }: { next: string }): ReactNode {
  const form = useDeskForm({
    values: { email: AS_FILLED, password: AS_FILLED },
    schema: passwordSignIn,
    action: (typed: { email: string; password: string }) => signInAndGo("password", typed, next),
    // Not "leave", which would still be locked when Back takes this page from the browser's cache.
    afterSave: "clear",
    warnsOfUnsaved: false,
  });
  return (
    <Form form={form}>
      <Input label="Email" type="email" autoComplete="username" {...form.field("email")} />
      <Input
        label="Password"
        type="password"
        autoComplete="current-password"
        {...form.field("password")}
      />
      <Submit form={form} className="*:flex-1">
        Sign in
      </Submit>
    </Form>
  );
}
