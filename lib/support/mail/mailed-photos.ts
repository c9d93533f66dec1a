import { createHash } from "node:crypto";
import type { Tx } from "@/lib/db/types";
import { MAX_PHOTO_BYTES } from "@/lib/domain/photo-limits";
import type { IncomingMail } from "@/lib/providers/mail/mail";
import { asPhoto, keepPhoto, type PhotoPlace } from "../attachments/attach-photo";

const MAX_FILES = 50;

/** Keeps the files that the chat would take. Returns the names of the rest, each with the reason. */
export async function keepMailedPhotos(
  tx: Tx,
  place: PhotoPlace,
  files: IncomingMail["files"],
): Promise<string[]> {
  const leftOut: string[] = [];
  for (const { name, bytes } of files.slice(0, MAX_FILES)) {
    if (bytes.length > MAX_PHOTO_BYTES) {
      leftOut.push(`${name}: It is over ${MAX_PHOTO_BYTES / 1_000_000} MB.`);
      continue;
    }
    // A reply often carries the pictures of the mail that it quotes.
    const hash = createHash("sha256").update(bytes).digest("hex");
    const copies = await tx.$executeRaw`
      SELECT FROM "Attachment" WHERE "conversationId" = ${place.conversationId}
        AND octet_length(bytes) = ${bytes.length} AND encode(sha256(bytes), 'hex') = ${hash}`;
    if (copies > 0) continue;
    const photo = await asPhoto(bytes);
    const kept = photo.ok ? await keepPhoto(tx, { ...place, byMail: true }, photo.value) : photo;
    if (!kept.ok) leftOut.push(`${name}: ${kept.message}`);
  }
  const more = files.length - MAX_FILES;
  return more > 0 ? [...leftOut, `${more} more: only ${MAX_FILES} files are looked at.`] : leftOut;
}
