"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import type { DemoPerson } from "@/lib/evals/demo/people";
import { useSignIn } from "./use-sign-in";

export function DemoButton({
  person,
  next = person.home,
  primary,
}: {
  person: DemoPerson;
  next?: string;
  primary?: boolean;
}): ReactNode {
  const signIn = useSignIn(person.role === "customer" ? "customer-demo" : "demo", next);
  return (
    <>
      <Button
        variant={primary ? "primary" : "plain"}
        disabled={signIn.pending}
        onClick={() => signIn.run({ email: person.email })}
      >
        Sign in as {person.title}
      </Button>
      <Notice tone="bad">{signIn.error}</Notice>
    </>
  );
}
