import { throttle } from "@/lib/access/throttle";
import { MAX_PHOTO_BYTES, TOO_LARGE } from "@/lib/domain/photo-limits";
import { attachPhoto } from "@/lib/support/attachments/attach-photo";
import { CHAT_ALLOWANCES } from "@/lib/support/conversations/allowances";
import { chatRequest } from "@/lib/support/conversations/inputs";
import { readBytes, readQuery } from "@/lib/web/bodies";
import { customerRoute } from "@/lib/web/routes";

export const POST = customerRoute(async ({ desk, customer, request }) => {
  const query = readQuery(request, chatRequest);
  if (!query.ok) return query;
  const tooMany = await throttle(desk, CHAT_ALLOWANCES.photos, customer.id);
  if (tooMany) return tooMany;
  const bytes = await readBytes(request, MAX_PHOTO_BYTES);
  return bytes.ok ? attachPhoto(desk, customer.id, query.value, bytes.value) : TOO_LARGE;
});
