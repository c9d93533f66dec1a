import type { z } from "zod";
import { wasAsked } from "@/lib/db/once";
import type { Desk } from "@/lib/desk/desk";
import { ok, type Result } from "@/lib/domain/result";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { type Accepted, acceptMessage, keyScopeOf, type messageInput } from "./accept-message";
import { workConversation } from "./work-conversation";

export const QUEUE_FULL = {
  ...refuseSaying("rate_limited", "queue_full", saying("chat.queue_full")),
  retryAfterSeconds: 5,
};

/** Whether this request id is on its way to being stored, or has been. */
export async function isRepeat(desk: Desk, scope: string, requestId: string): Promise<boolean> {
  return desk.intake.holds(`${scope} ${requestId}`) || wasAsked(desk.db, scope, requestId);
}

/**
 * Takes a place in the queue, before anything is stored. The value gives it up. A repeat adds no
 * run, so it needs none, and is never told that its message was not taken.
 */
export async function admit(
  desk: Desk,
  scope: string,
  requestId: string,
): Promise<Result<() => void>> {
  if (!desk.intake.isFull()) return ok(desk.intake.takePlace(`${scope} ${requestId}`));
  return (await isRepeat(desk, scope, requestId)) ? ok(() => {}) : QUEUE_FULL;
}

/** Stores a message from the chat, and does not wait for its run. */
export async function takeMessage(
  desk: Desk,
  customerId: string,
  input: z.infer<typeof messageInput>,
): Promise<Result<Accepted>> {
  const admitted = await admit(desk, keyScopeOf(customerId), input.request_id);
  if (!admitted.ok) return admitted;
  const leave = admitted.value;
  try {
    const accepted = await desk.intake.store("person", () =>
      acceptMessage(desk, customerId, input),
    );
    if (accepted.ok)
      void workConversation(desk, accepted.value.conversationId)
        .catch((fault) => desk.log.error({ fault }, "a run could not be worked"))
        .finally(leave);
    else leave();
    return accepted;
  } catch (fault) {
    leave();
    throw fault;
  }
}
