"use server";

import { z } from "zod";
import { endSession } from "@/lib/auth/sessions";
import { ok } from "@/lib/domain/result";
import { text } from "@/lib/input/fields";
import { openAction } from "@/lib/web/actions";
import { exchangeIdentity, identityInput } from "@/lib/widget/exchange-identity";

export const startSession = openAction(identityInput, exchangeIdentity);

export const endPass = openAction(z.object({ pass: text(4000) }), async (desk, { pass }) => {
  await endSession(desk, pass);
  return ok(null);
});
