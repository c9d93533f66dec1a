"use server";

import { z } from "zod";
import { id } from "@/lib/domain/input/fields";
import { savedReplyInput } from "@/lib/domain/input/support-tools";
import { ok } from "@/lib/domain/result";
import { deleteReply, savedReplies, saveReply } from "@/lib/support/replies/saved-replies";
import { staffAction } from "@/lib/web/actions";

export const listReplies = staffAction("support", z.object({}), async ({ db }) =>
  ok(await savedReplies(db)),
);

export const keepReply = staffAction("manager", savedReplyInput, saveReply);

export const removeReply = staffAction("manager", z.object({ id }), deleteReply);
