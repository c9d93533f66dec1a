"use client";

import { signIn } from "next-auth/react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";

export function OidcButton({ next }: { next: string }): ReactNode {
  return (
    <Button onClick={() => signIn("oidc", { callbackUrl: next })}>
      Continue with single sign-on
    </Button>
  );
}
