"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { CustomerLinkForm } from "./link-forms";
import { useSignIn } from "./use-sign-in";

export function RedeemLink({ token, next }: { token: string; next: string }): ReactNode {
  const say = useSay();
  const signIn = useSignIn("customer-link", next);
  return (
    <>
      <Button variant="primary" disabled={signIn.pending} onClick={() => signIn.run({ token })}>
        {say("sign_in.continue")}
      </Button>
      <Notice tone="bad">{signIn.error}</Notice>
      {signIn.error && <CustomerLinkForm next={next} />}
    </>
  );
}
