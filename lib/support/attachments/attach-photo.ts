import { createHash } from "node:crypto";
import { fileTypeFromBuffer } from "file-type";
import type { z } from "zod";
import { newId } from "@/lib/db/ids";
import type { Tx } from "@/lib/db/types";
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

interface Photo {
  bytes: Uint8Array;
  mediaType: string;
}

export async function asPhoto(bytes: Uint8Array): Promise<Result<Photo>> {
  const mediaType = (await fileTypeFromBuffer(bytes).catch(() => undefined))?.mime;
  if (!mediaType || !PHOTO_TYPES.includes(mediaType)) return NOT_A_PHOTO;
  if (isCutShort(bytes)) return refuseSaying("invalid", "not_a_photo", saying("photo.cut_short"));
  return ok({ bytes, mediaType });
}

export interface PhotoPlace {
  customerId: string;
  conversationId: string;
  createdAt: Date;
  byMail?: boolean;
}

/**
 * Stores a photo as the customer's next message. No model is shown it: it is for staff. The caller
 * holds the conversation's lock.
 */
export async function keepPhoto(
  tx: Tx,
  { customerId, conversationId, createdAt, byMail }: PhotoPlace,
  { bytes, mediaType }: Photo,
): Promise<Result<{ conversationId: string; seq: number }>> {
  if ((await tx.attachment.count({ where: { conversationId } })) >= MAX_PHOTOS_PER_CONVERSATION)
    return FULL;
  const id = newId("att");
  await tx.attachment.createMany({
    data: [{ id, customerId, conversationId, mediaType, bytes: new Uint8Array(bytes), createdAt }],
  });
  const seq = await postMessage(tx, {
    conversationId,
    author: "customer",
    says: [saying("photo.sent")],
    attachmentId: id,
    byMail,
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
}

export async function attachPhoto(
  desk: Desk,
  customerId: string,
  request: z.infer<typeof chatRequest>,
  bytes: Uint8Array,
): Promise<Result<{ conversationId: string; seq: number }>> {
  const photo = await asPhoto(bytes);
  if (!photo.ok) return photo;
  const input = { ...request, sha256: createHash("sha256").update(bytes).digest("hex") };
  return inConversation(
    desk,
    { scope: "photo", customerId, input, title: saying("title.photo") },
    (tx, conversationId) =>
      keepPhoto(tx, { customerId, conversationId, createdAt: desk.clock.now() }, photo.value),
  );
}
