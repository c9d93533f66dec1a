"use server";

import { z } from "zod";
import { replaceSigningSecret, SECRET_USES, signingSecret } from "@/lib/desk/signing-secrets";
import { ok } from "@/lib/domain/result";
import { staffAction } from "@/lib/web/actions";

export const showSecret = staffAction("admin", z.enum(SECRET_USES), async (desk, _admin, use) =>
  ok(await signingSecret(desk, use)),
);

export const replaceSecret = staffAction("admin", z.enum(SECRET_USES), replaceSigningSecret);
