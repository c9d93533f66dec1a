import { answerMessage, apiMessageInput } from "@/lib/agent/answer-message";
import { readBody } from "@/lib/web/bodies";
import { isByPerson, staffRoute } from "@/lib/web/routes";

export const POST = staffRoute("support", async (call) => {
  const { desk, staff, request } = call;
  const body = await readBody(request, apiMessageInput);
  if (!body.ok) return body;
  return answerMessage(desk, body.value, async () => ({ staff, byPerson: await isByPerson(call) }));
});
