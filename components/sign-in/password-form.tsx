"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useSignIn } from "./use-sign-in";

export function PasswordForm({ next }: { next: string }): ReactNode {
  const signIn = useSignIn("password", next);
  return (
    <Form onSubmit={(field) => signIn.run({ email: field("email"), password: field("password") })}>
      <Input label="Email" name="email" type="email" autoComplete="username" required />
      <Input
        label="Password"
        name="password"
        type="password"
        autoComplete="current-password"
        required
      />
      <Notice tone="bad">{signIn.error}</Notice>
      <Button type="submit" variant="primary" disabled={signIn.pending}>
        Sign in
      </Button>
    </Form>
  );
}
