"use client";

import { signIn } from "next-auth/react";
import { type Action, useAction } from "@/components/ui/use-action";
import { ok, refuse } from "@/lib/domain/result";

/**
 * Signs in with one of next-auth's providers, then loads `next` afresh, so that nothing of the last
 * person stays in memory.
 */
export function useSignIn(provider: string, next: string): Action<Record<string, string>, null> {
  return useAction(async (credentials: Record<string, string>) => {
    const answer = await signIn(provider, { ...credentials, redirect: false, callbackUrl: "/" });
    if (!answer?.ok || answer.error)
      return refuse(
        "unauthenticated",
        "not_signed_in",
        answer?.error ?? "Signing in failed. Try again.",
      );
    location.assign(next);
    return ok(null);
  });
}
