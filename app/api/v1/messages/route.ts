import { answerMessage, apiMessageInput } from "@/lib/agent/answer-message";
import { readBody } from "@/lib/web/bodies";
import { staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("support", async ({ desk, request }) => {
  const body = await readBody(request, apiMessageInput);
  return body.ok ? answerMessage(desk, body.value) : body;
});
