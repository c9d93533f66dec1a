import { newId } from "@/lib/db/ids";
import type { Run, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish, readerOf } from "@/lib/desk/languages";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import type { Settings } from "@/lib/desk/settings/schema";
import { tracesUrl } from "@/lib/domain/config";
import { type Saying, speak } from "@/lib/domain/saying";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import type { Ending } from "./live-run";
import { caseAnswered } from "./whose-message";

export interface Reply {
  /** A model's free text. It never goes out without `says` beside it. */
  ownWords?: string;
  says: Saying[];
  /** Posts nothing, as the message is for a person. Only the API's caller gets the reply. */
  silent?: boolean;
  /** The model's words, where the customer was not given them. */
  withheld?: string;
  /** Staff get the withheld words as a note, to send if they are right. */
  isDraft?: boolean;
  /** The order on which the run was told "no". */
  refusedOrderId?: string;
}

const ALERTED = ["circuit_open", "model_error"];

async function tellStaff(
  desk: Desk,
  tx: Tx,
  run: Run,
  { reason, detail }: Ending,
  caseId?: string,
): Promise<void> {
  const { id: runId, conversationId, customerId } = run;
  const now = desk.clock.now();
  const message = await tx.message.findUnique({ where: { seq: run.messageSeq } });
  await handOver(tx, {
    conversationId,
    customerId,
    runId,
    caseId,
    summary: detail,
    customerWords: message?.text,
    openedAt: now,
  });
  // At most one an hour of each kind, or an outage would bury every other alert.
  if (ALERTED.includes(reason))
    await raiseAlert(desk, tx, {
      key: `${reason}:${now.toISOString().slice(0, 13)}`,
      kind: reason,
      text: detail,
      href: `/runs/${runId}`,
    });
}

/**
 * Ends the run, answers the customer and, if anything is left to do, tells staff. False if `run`'s
 * lease is no longer the row's.
 */
export async function endRun(
  desk: Desk,
  tx: Tx,
  run: Run & { settings: Settings },
  ending: Ending,
  reply: Reply,
): Promise<boolean> {
  const { reason, detail } = ending;
  const now = desk.clock.now();
  const { ownWords, says, silent, refusedOrderId } = reply;
  const spoken = speak(says, await readerOf(tx, run.settings, run));
  const text = ownWords ? `${ownWords}\n\n${spoken}` : spoken;
  const ended = await tx.$executeRaw`
    UPDATE "Run" SET state = 'ended', "leaseOwner" = NULL, "leaseUntil" = NULL, "endedAt" = ${now},
      "stopReason" = ${reason}::"StopReason",
      "stopDetail" = ${detail}, partial = ${reason !== "completed" && reason !== "handed_off"}, 
      reply = ${text}, "withheldReply" = ${reply.withheld ?? null}
    WHERE id = ${run.id} AND state <> 'ended'
      AND "leaseOwner" IS NOT DISTINCT FROM ${run.leaseOwner}`;
  if (ended === 0) return false;
  const needsPerson = reason !== "completed" || ending.leftUndone;
  const posting = { conversationId: run.conversationId, runId: run.id, createdAt: now };
  if (ownWords) await postMessage(tx, { ...posting, author: "assistant", text: ownWords });
  if (!silent)
    await postMessage(tx, {
      ...posting,
      author: "desk",
      says,
      text: inEnglish(says, run.settings),
      offersForm: needsPerson,
      refusedOrderId,
    });
  if (reply.isDraft) {
    const text = `A draft reply, not sent: ${reply.withheld}`;
    await tx.note.createMany({ data: [{ id: newId("note"), ...posting, text }] });
  }
  // An answer to staff is in its case already. Only a closed one needs a task, to open it again.
  const answered = silent ? await caseAnswered(tx, run) : undefined;
  if (needsPerson && !answered?.open) await tellStaff(desk, tx, run, ending, answered?.id);
  if (tracesUrl(desk.config)) await desk.queue.enqueue(tx, "trace", run.id);
  return true;
}
