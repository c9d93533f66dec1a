import { quoteInput } from "@/lib/domain/input/start-refund";
import { quoteRefund } from "@/lib/refunds/quote-refund";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("support", async ({ desk, request, id }) => {
  const body = await readBody(request, quoteInput);
  return body.ok ? quoteRefund(desk, desk.db, id, body.value) : body;
});
