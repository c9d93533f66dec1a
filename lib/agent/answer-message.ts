import { z } from "zod";
import { isDatabaseDown } from "@/lib/db/faults";
import type { Desk } from "@/lib/desk/desk";
import { email } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { STOP_REASONS } from "@/lib/domain/stop-reasons";
import { ensureCustomer } from "@/lib/orders/customers";
import { type Accepted, type AcceptOptions, acceptMessage, messageInput } from "./accept-message";
import { admit } from "./admit-message";
import { workConversation } from "./work-conversation";

export const apiMessageInput = messageInput.extend({ customer_email: email });

export const messageAnswerSchema = z.object({
  conversation_id: z.string(),
  run_id: z.string(),
  reply: z.string(),
  /** The opening of `reply` that a model wrote, if any. Show it as the model's. */
  own_words: z.string().nullable(),
  stop_reason: z.enum(STOP_REASONS),
  /** Those that the run made, and those that it found already made. */
  refund_ids: z.array(z.string()),
});

export type MessageAnswer = z.infer<typeof messageAnswerSchema>;

const RECHECK_MS = 1000;
export const API_KEY_SCOPE = "message";
const ANSWER_PENDING = {
  ...refuse(
    "unavailable",
    "answer_pending",
    "The message is stored, but the database stopped answering before its run ended. Send it again with the same request_id to get the answer.",
  ),
  retryAfterSeconds: 5,
};

async function answerOf(desk: Desk, runId: string): Promise<MessageAnswer | undefined> {
  const [answer] = await desk.db.$queryRaw<MessageAnswer[]>`
    SELECT "conversationId" AS conversation_id, id AS run_id, coalesce(reply, '') AS reply,
      (SELECT text FROM "Message" WHERE "conversationId" = r."conversationId"
        AND seq > r."messageSeq" AND "runId" = r.id AND author = 'assistant' LIMIT 1) AS own_words,
      "stopReason" AS stop_reason,
      ARRAY(SELECT DISTINCT "refundId" FROM "Step" WHERE "runId" = r.id AND "refundId" IS NOT NULL
        ORDER BY 1) AS refund_ids
    FROM "Run" r WHERE id = ${runId} AND state = 'ended'`;
  return answer;
}

/** Works the run here, or waits for whoever has it. */
async function whenEnded(
  desk: Desk,
  customerId: string,
  { conversationId, runId }: Accepted,
): Promise<MessageAnswer> {
  for (;;) {
    let wake = (): void => {};
    const changed = new Promise<void>((resolve) => {
      wake = resolve;
    });
    await workConversation(desk, conversationId, runId);
    const stops = [desk.changes.subscribe(customerId, wake), desk.clock.after(RECHECK_MS, wake)];
    try {
      const answer = await answerOf(desk, runId);
      if (answer) return answer;
      await changed;
    } finally {
      for (const stop of stops) stop();
    }
  }
}

/** A message that the shop's systems send in a customer's name. Answers when its run has ended. */
export async function answerMessage(
  desk: Desk,
  { customer_email, ...message }: z.infer<typeof apiMessageInput>,
  findCaller?: () => Promise<AcceptOptions["caller"]>,
): Promise<Result<MessageAnswer>> {
  const admitted = await admit(desk, API_KEY_SCOPE, message.request_id);
  if (!admitted.ok) return admitted;
  try {
    const [customerId, accepted] = await desk.intake.store("program", async () => {
      const { id } = await ensureCustomer(desk.db, customer_email, desk.clock.now());
      const options = { keyScope: API_KEY_SCOPE, caller: await findCaller?.() };
      return [id, await acceptMessage(desk, id, message, options)] as const;
    });
    if (!accepted.ok) return accepted;
    return await whenEnded(desk, customerId, accepted.value).then(ok, (fault) => {
      if (!isDatabaseDown(fault)) throw fault;
      desk.log.error({ fault, run: accepted.value.runId }, "a run was cut off");
      return ANSWER_PENDING;
    });
  } finally {
    admitted.value();
  }
}
