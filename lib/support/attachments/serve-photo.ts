import type { Tx } from "@/lib/db/types";
import { type Refusal, refuse } from "@/lib/domain/result";

/** With a `customerId`, another customer's photo looks like one that does not exist. */
export async function servePhoto(
  tx: Tx,
  where: { id: string; customerId?: string },
): Promise<Response | Refusal> {
  const photo = await tx.attachment.findFirst({ where });
  if (!photo) return refuse("not_found", "photo_not_found", "There is no such photo.");
  return new Response(photo.bytes, {
    headers: {
      "content-type": photo.mediaType,
      "x-content-type-options": "nosniff",
      "content-security-policy": "default-src 'none'; sandbox",
      "cross-origin-resource-policy": "same-origin",
      "cache-control": "private, no-store",
    },
  });
}
