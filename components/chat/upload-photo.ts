import { fetchJson } from "@/components/ui/fetch-json";
import { MAX_PHOTO_BYTES, TOO_LARGE } from "@/lib/domain/photo-limits";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { isCutShort } from "@/lib/domain/whole-photo";
import { passHeader } from "./session";

const SHRINK_ABOVE_BYTES = 1_000_000;
const LONGEST_SIDE_PX = 2048;

/**
 * A phone's camera makes files over the limit, and its owner has no easy way to make them smaller.
 */
export async function shrink(photo: Blob): Promise<Blob> {
  if (photo.size <= SHRINK_ABOVE_BYTES) return photo;
  try {
    // A browser draws what there is of a broken file, which would then pass for whole.
    if (isCutShort(new Uint8Array(await photo.arrayBuffer()))) return photo;
    const image = await createImageBitmap(photo);
    const scale = Math.min(1, LONGEST_SIDE_PX / Math.max(image.width, image.height));
    const canvas = new OffscreenCanvas(
      Math.ceil(image.width * scale),
      Math.ceil(image.height * scale),
    );
    const pen = canvas.getContext("2d");
    if (!pen) return photo;
    // A JPEG has no transparency, and would show it as black.
    pen.fillStyle = "white";
    pen.fillRect(0, 0, canvas.width, canvas.height);
    pen.drawImage(image, 0, 0, canvas.width, canvas.height);
    return await canvas.convertToBlob({ type: "image/jpeg", quality: 0.85 });
  } catch {
    // Not a picture that this browser can read: the checks that follow say what is wrong with it.
    return photo;
  }
}

export async function uploadPhoto(
  { photo, ...request }: { photo: Blob; request_id: string; conversation_id?: string },
  pass?: string,
): Promise<Result<{ conversationId: string; seq: number }>> {
  if (photo.size > MAX_PHOTO_BYTES) return TOO_LARGE;
  const init = { method: "POST", body: photo, headers: passHeader(pass) };
  return fetchJson<{ conversationId: string; seq: number }>(
    `/api/chat/attachments?${new URLSearchParams(request)}`,
    init,
  ).then(ok, (error: Error) =>
    error.cause
      ? refuse(
          error.cause === "unauthenticated" ? "unauthenticated" : "invalid",
          String(error.cause),
          error.message,
        )
      : refuseSaying("unavailable", "no_answer", saying("error.no_connection")),
  );
}
