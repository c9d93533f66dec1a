import { receiveShopEvent } from "@/lib/imports/shop/shop-events";
import { readBytes } from "@/lib/web/bodies";
import { openRoute } from "@/lib/web/routes";

/** An event holds its whole order, which can have hundreds of lines. */
const MAX_EVENT_BYTES = 5_000_000;

export const POST = openRoute(async ({ desk, request }) => {
  const body = await readBytes(request, MAX_EVENT_BYTES);
  return body.ok ? receiveShopEvent(desk, body.value, request.headers) : body;
});
