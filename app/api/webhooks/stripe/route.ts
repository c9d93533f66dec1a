import { receiveEvent } from "@/lib/refunds/payouts/receive-event";
import { readBytes } from "@/lib/web/bodies";
import { openRoute } from "@/lib/web/routes";

const MAX_EVENT_BYTES = 1_000_000;

export const POST = openRoute(async ({ desk, request }) => {
  const body = await readBytes(request, MAX_EVENT_BYTES);
  return body.ok ? receiveEvent(desk, "stripe", body.value, request.headers) : body;
});
