"use server";

import { z } from "zod";
import { endSession } from "@/lib/access/sessions";
import { text } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { exchangeIdentity, identityInput } from "@/lib/support/widget/exchange-identity";
import { openAction } from "@/lib/web/actions";

export const startSession = openAction(identityInput, exchangeIdentity);

export const endPass = openAction(z.object({ pass: text(4000) }), async (desk, { pass }) => {
  await endSession(desk, pass);
  return ok(null);
});
