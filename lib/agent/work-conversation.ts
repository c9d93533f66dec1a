import { isDatabaseDown } from "@/lib/db/faults";
import type { Desk } from "@/lib/desk/desk";
import type { Channel } from "@/lib/desk/run-queue";
import { endRun } from "@/lib/runs/end-run";
import { loadSteps } from "@/lib/runs/journal";
import { claimNextRun, keepLease } from "@/lib/runs/lease";
import { timeLeftMs } from "@/lib/runs/limits";
import { type Ending, LEASE_LOST, type LiveRun } from "@/lib/runs/live-run";
import { whyNoModel } from "./availability";
import { trackWork } from "./in-flight";
import { runLoop } from "./loop";
import { refusedOrder } from "./refused-order";
import { replyTo } from "./reply";

function reasonNotToStart(desk: Desk, run: LiveRun): Ending | null {
  if (run.takenOver)
    return {
      reason: "handed_off",
      detail: "No model was called: a member of staff has this conversation.",
    };
  if (run.model === null)
    return {
      reason: "handed_off",
      detail: `Handed to staff: ${whyNoModel(desk, run.settings) ?? "no model is connected"}.`,
    };
  if (run.model !== desk.model?.name)
    return {
      reason: "interrupted",
      detail: "The server stopped, and came back without this run's model.",
    };
  if (run.resumed && timeLeftMs(run, desk.clock.now()) <= 0)
    return {
      reason: "interrupted",
      detail: "The server stopped, and came back after this run's time was up.",
    };
  return null;
}

async function finish(desk: Desk, run: LiveRun, given: Ending): Promise<void> {
  const { ending, reply } = await replyTo(desk, run, given);
  const refusedOrderId = await refusedOrder(desk.db, run);
  await desk.db.$transaction((tx) => endRun(desk, tx, run, ending, { ...reply, refusedOrderId }));
  desk.log.info({ run: run.id, stop_reason: ending.reason, steps: run.steps.length }, "run ended");
}

async function workRun(desk: Desk, run: LiveRun): Promise<void> {
  const lease = new AbortController();
  const release = keepLease(desk, run, () => lease.abort());
  try {
    const ending = reasonNotToStart(desk, run) ?? (await runLoop(desk, run, lease.signal));
    if (ending !== LEASE_LOST) await finish(desk, run, ending);
  } catch (fault) {
    // With the database gone nothing can be stored. The lease lapses, and the run is taken up when
    // it is back.
    if (isDatabaseDown(fault)) throw fault;
    desk.log.error({ fault, run: run.id }, "a run failed");
    await finish(
      desk,
      { ...run, steps: await loadSteps(desk.db, run.id) },
      {
        reason: "interrupted",
        detail: "A fault in the desk ended this run; it is in the server's log.",
      },
    );
  } finally {
    release();
  }
}

async function workQueue(desk: Desk, conversationId: string, untilRunId?: string): Promise<void> {
  for (
    let run = await claimNextRun(desk, conversationId);
    run;
    run = await claimNextRun(desk, conversationId)
  ) {
    await workRun(desk, run);
    if (run.id === untilRunId) return;
  }
}

/**
 * Waits for a turn, then works the conversation's runs in order, up to `untilRunId` if given. It
 * does nothing if another worker has the current one.
 */
export function workConversation(
  desk: Desk,
  conversationId: string,
  untilRunId?: string,
  channel: Channel = "chat",
): Promise<void> {
  return trackWork(
    conversationId,
    desk.runs.inTurn(channel, () => workQueue(desk, conversationId, untilRunId)),
  );
}
