"use server";

import { z } from "zod";
import { replaceWebhookSecret, webhookSecret } from "@/lib/desk/webhooks/secret";
import { resendEvent, sendTestEvent } from "@/lib/desk/webhooks/send-by-hand";
import { id } from "@/lib/domain/input/fields";
import { ok } from "@/lib/domain/result";
import { staffAction } from "@/lib/web/actions";

export const showSecret = staffAction("admin", z.null(), async (desk) =>
  ok(await webhookSecret(desk)),
);
export const replaceSecret = staffAction("admin", z.null(), replaceWebhookSecret);
export const sendTest = staffAction("admin", z.null(), sendTestEvent);
export const resend = staffAction("admin", id, resendEvent);
