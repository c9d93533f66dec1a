import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { checkToken } from "@/lib/access/token-guesses";
import { bearerToken } from "@/lib/access/tokens";
import { isRepeat } from "@/lib/agent/admit-message";
import { API_KEY_SCOPE, apiMessageInput } from "@/lib/agent/answer-message";
import type { Desk } from "@/lib/desk/desk";
import { pathOf } from "./security-headers";

/** As much as comes at first, which is all of most messages. Next takes no body that was read. */
async function peekAtBody(request: IncomingMessage): Promise<string> {
  if (!Number(request.headers["content-length"])) return "";
  await once(request, "readable");
  const { readableBuffer } = request as unknown as { readableBuffer: Iterable<Buffer> };
  return Buffer.concat([...readableBuffer]).toString();
}

async function isNewMessage(
  desk: Desk,
  request: IncomingMessage,
  client: string,
): Promise<boolean> {
  const token = bearerToken(request.headers.authorization);
  const caller = token ? await checkToken(desk, token, client) : null;
  if (!caller?.ok || !caller.value) return false;
  const { request_id } = apiMessageInput.parse(JSON.parse(await peekAtBody(request)));
  return !(await isRepeat(desk, API_KEY_SCOPE, request_id));
}

/**
 * Whether this is a message that its route would refuse because the queue is full. Next spends
 * several times as much on saying so, and in a flood that time is the runs'. Whatever is in doubt
 * is left to the route, which has the right error for it.
 */
export async function findsQueueFull(
  desk: Desk,
  request: IncomingMessage,
  client: string,
): Promise<boolean> {
  if (request.method !== "POST" || pathOf(request) !== "/api/v1/messages") return false;
  return desk.intake.isFull() && isNewMessage(desk, request, client).catch(() => false);
}
