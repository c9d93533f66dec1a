import type { Run, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import type { Ending } from "./live-run";
import { caseAnswered } from "./whose-message";

export interface Reply {
  text: string;
  /** Null posts nothing: a person has the conversation. */
  author: "assistant" | "desk" | null;
  /** The model's words, where the rows contradicted them. */
  withheld?: string;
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
  run: Run,
  ending: Ending,
  reply: Reply,
): Promise<boolean> {
  const { reason, detail } = ending;
  const now = desk.clock.now();
  const ended = await tx.$executeRaw`
    UPDATE "Run" SET state = 'ended', "leaseOwner" = NULL, "leaseUntil" = NULL, "endedAt" = ${now},
      "stopReason" = ${reason}::"StopReason",
      "stopDetail" = ${detail}, partial = ${reason !== "completed" && reason !== "handed_off"}, reply = ${reply.text}, "withheldReply" = ${reply.withheld ?? null}
    WHERE id = ${run.id} AND state <> 'ended'
      AND "leaseOwner" IS NOT DISTINCT FROM ${run.leaseOwner}`;
  if (ended === 0) return false;
  const { author, text } = reply;
  const needsPerson = reason !== "completed" || ending.leftUndone;
  if (author)
    await postMessage(tx, {
      conversationId: run.conversationId,
      runId: run.id,
      author,
      text,
      offersForm: needsPerson,
      refusedOrderId: reply.refusedOrderId,
      createdAt: now,
    });
  // An answer to staff is in its case already. Only a closed one needs a task, to open it again.
  const answered = author ? undefined : await caseAnswered(tx, run);
  if (needsPerson && !answered?.open) await tellStaff(desk, tx, run, ending, answered?.id);
  if (desk.config.OTEL_EXPORTER_OTLP_ENDPOINT) await desk.queue.enqueue(tx, "trace", run.id);
  return true;
}
