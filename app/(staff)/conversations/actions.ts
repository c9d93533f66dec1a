"use server";

import { handBack, handBackInput } from "@/lib/support/conversations/hand-back";
import { replyAsStaff, replyInput } from "@/lib/support/conversations/reply";
import { takeOver, takeOverInput } from "@/lib/support/conversations/take-over";
import { staffAction } from "@/lib/web/actions";

export const take = staffAction("support", takeOverInput, takeOver);
export const reply = staffAction("support", replyInput, replyAsStaff);
export const release = staffAction("support", handBackInput, handBack);
