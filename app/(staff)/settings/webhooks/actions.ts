"use server";

import { z } from "zod";
import { ok } from "@/lib/domain/result";
import { id } from "@/lib/input/fields";
import { staffAction } from "@/lib/web/actions";
import { replaceWebhookSecret, webhookSecret } from "@/lib/webhooks/secret";
import { resendEvent, sendTestEvent } from "@/lib/webhooks/send-by-hand";

export const showSecret = staffAction("admin", z.null(), async (desk) =>
  ok(await webhookSecret(desk)),
);
export const replaceSecret = staffAction("admin", z.null(), replaceWebhookSecret);
export const sendTest = staffAction("admin", z.null(), sendTestEvent);
export const resend = staffAction("admin", id, resendEvent);
