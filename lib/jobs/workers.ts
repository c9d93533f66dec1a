import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { JobName } from "@/lib/db/queue";
import type { Desk } from "@/lib/desk/desk";
import { alertsWork } from "./alerts/check-alerts";
import type { Background } from "./background";
import { inboxWork } from "./inbox";
import { mailWork } from "./mail";
import { payoutsWork } from "./payouts";
import { retentionWork } from "./retention";
import { runsWork } from "./runs";
import { standingApprovalsWork } from "./standing-approvals";
import { tracesWork } from "./traces";
import { webhooksWork } from "./webhooks";

const WORK: Background[] = [
  runsWork,
  payoutsWork,
  mailWork,
  webhooksWork,
  tracesWork,
  inboxWork,
  alertsWork,
  standingApprovalsWork,
  retentionWork,
];

const IDLE_POLL_MS = 500;

/**
 * Starts every job handler and sweep. The function returned stops them, and waits for those under
 * way.
 */
export function startWorkers(desk: Desk): () => Promise<void> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const repeat = async (
    name: string,
    restMs: number,
    work: () => Promise<unknown>,
  ): Promise<void> => {
    while (!stopping.signal.aborted) {
      const busy = await work().catch((fault) =>
        desk.log.error({ fault, work: name }, "background work failed"),
      );
      // Even a busy worker yields: the embedded database answers without letting a request in.
      await sleep(busy ? 1 : restMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  };
  const loops = WORK.flatMap(({ jobs = {}, sweeps = [] }) => [
    ...Object.entries(jobs).map(([name, handle]) =>
      repeat(name, IDLE_POLL_MS, () =>
        desk.queue.work(name as JobName, (subjectId) => handle(desk, subjectId)),
      ),
    ),
    ...sweeps.map((sweep) => repeat(sweep.name, sweep.everyMs, () => sweep.run(desk))),
  ]);
  return async () => {
    stopping.abort();
    await Promise.all(loops);
  };
}
