"use server";

import { z } from "zod";
import { resendEvent, sendTestEvent } from "@/lib/desk/webhooks/send-by-hand";
import { id } from "@/lib/domain/input/fields";
import { staffAction } from "@/lib/web/actions";

export const sendTest = staffAction("admin", z.null(), sendTestEvent);
export const resend = staffAction("admin", id, resendEvent);
