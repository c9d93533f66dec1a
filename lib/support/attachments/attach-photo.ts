import { createHash } from "node:crypto";
import { fileTypeFromBuffer } from "file-type";
import type { z } from "zod";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { MAX_PHOTOS_PER_CONVERSATION, NOT_A_PHOTO, PHOTO_TYPES } from "@/lib/domain/photo-limits";
import { ok, type Result } from "@/lib/domain/result";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { isCutShort } from "@/lib/domain/whole-photo";
import { inConversation } from "@/lib/support/conversations/chat-request";
import type { chatRequest } from "@/lib/support/conversations/inputs";
import { takeFirstAnswer } from "@/lib/threads/first-answer";
import { showToStaff, UNSEEN } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";

const FULL = refuseSaying(
  "conflict",
  "too_many_photos",
  saying("photo.too_many", { most: MAX_PHOTOS_PER_CONVERSATION }),
);

/** Stores a photo as the customer's next message. No model is shown it: it is for staff. */
export async function attachPhoto(
  desk: Desk,
  customerId: string,
  request: z.infer<typeof chatRequest>,
  bytes: Uint8Array,
): Promise<Result<{ conversationId: string; seq: number }>> {
  const mediaType = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime;
  if (!mediaType || !PHOTO_TYPES.includes(mediaType)) return NOT_A_PHOTO;
  if (isCutShort(bytes)) return refuseSaying("invalid", "not_a_photo", saying("photo.cut_short"));

  const input = { ...request, sha256: createHash("sha256").update(bytes).digest("hex") };
  return inConversation(
    desk,
    { scope: "photo", customerId, input, title: saying("title.photo") },
    async (tx, conversationId) => {
      if ((await tx.attachment.count({ where: { conversationId } })) >= MAX_PHOTOS_PER_CONVERSATION)
        return FULL;
      const id = newId("att");
      const createdAt = desk.clock.now();
      await tx.attachment.createMany({
        data: [
          { id, customerId, conversationId, mediaType, bytes: new Uint8Array(bytes), createdAt },
        ],
      });
      const seq = await postMessage(tx, {
        conversationId,
        author: "customer",
        says: [saying("photo.sent")],
        attachmentId: id,
        createdAt,
      });
      await takeFirstAnswer(tx, conversationId, createdAt);
      const last = await tx.case.findFirst({ where: { conversationId }, orderBy: { id: "desc" } });
      await showToStaff(tx, {
        conversationId,
        customerId,
        caseId: last?.id,
        summary: UNSEEN.photo,
        openedAt: createdAt,
      });
      return ok({ conversationId, seq });
    },
  );
}
