"use server";

import { id } from "@/lib/domain/input/fields";
import { moveToInbox } from "@/lib/support/mail/move-to-inbox";
import { staffAction } from "@/lib/web/actions";

export const moveMail = staffAction("support", id, moveToInbox);
