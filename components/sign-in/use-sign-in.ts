"use client";

import { signIn } from "next-auth/react";
import { type Action, useAction } from "@/components/ui/use-action";
import { ok, type Result, refuse } from "@/lib/domain/result";

type Credentials = Record<string, string>;

/** A field's first value, where "" would wipe what the browser filled in before scripts loaded. */
export const AS_FILLED = undefined as string | undefined;

/**
 * Signs in with one of next-auth's providers, then loads `next` afresh, so that nothing of the last
 * person stays in memory.
 */
export async function signInAndGo(
  provider: string,
  credentials: Credentials,
  next: string,
): Promise<Result<null>> {
  const answer = await signIn(provider, { ...credentials, redirect: false, callbackUrl: "/" });
  if (!answer?.ok || answer.error) {
    const message = answer?.error ?? "Signing in failed. Try again.";
    return refuse("unauthenticated", "not_signed_in", message);
  }
  location.assign(next);
  return ok(null);
}

export function useSignIn(provider: string, next: string): Action<Credentials, null> {
  return useAction((credentials: Credentials) => signInAndGo(provider, credentials, next));
}
