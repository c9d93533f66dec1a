"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { CustomerLinkForm } from "./link-forms";
import { useSignIn } from "./use-sign-in";

export function RedeemLink({ token, next }: { token: string; next: string }): ReactNode {
  const signIn = useSignIn("customer-link", next);
  return (
    <>
      <Button variant="primary" disabled={signIn.pending} onClick={() => signIn.run({ token })}>
        Continue to the chat
      </Button>
      <Notice tone="bad">{signIn.error}</Notice>
      {signIn.error && <CustomerLinkForm next={next} />}
    </>
  );
}
