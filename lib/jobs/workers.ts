import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { JobName } from "@/lib/db/queue";
import type { Desk } from "@/lib/desk/desk";
import { MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { tracesUrl } from "@/lib/domain/config";
import { lapseFirstApprovals } from "@/lib/refunds/lapse-approvals";
import { followReturns } from "@/lib/refunds/returns/deadlines";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { raiseOverdue } from "@/lib/support/cases/overdue";
import { alertsWork } from "./alerts/check-alerts";
import { alertPoorHealth } from "./alerts/poor-health";
import type { Background } from "./background";
import { startDozing } from "./doze";
import { mailWork } from "./mail";
import { mailboxWork } from "./mailbox";
import { payoutsWork } from "./payouts";
import { watchedPass } from "./pulse";
import { retentionWork } from "./retention";
import { runsWork } from "./runs";
import { shopWork } from "./shop";
import { upkeepWork } from "./upkeep";
import { webhooksWork } from "./webhooks";

async function exportTrace(desk: Desk, runId: string): Promise<void> {
  const endpoint = tracesUrl(desk.config);
  // Loaded here, so that a desk with no collector never loads the SDK.
  if (endpoint)
    await (await import("@/lib/runs/telemetry/export-run")).exportRun(desk, endpoint, runId);
}

export const tracesWork: Background = { jobs: { trace: exportTrace } };

export const standingApprovalsWork: Background = {
  sweeps: [{ name: "standing approvals", everyMs: 2 * SECOND_MS, run: applyStandingApprovals }],
};

export const inboxWork: Background = {
  sweeps: [
    { name: "overdue cases", everyMs: 5 * MINUTE_MS, run: raiseOverdue },
    { name: "returns", everyMs: MINUTE_MS, run: followReturns },
    { name: "first approvals", everyMs: 5 * SECOND_MS, run: lapseFirstApprovals },
  ],
};

const healthWork: Background = {
  sweeps: [{ name: "health alerts", everyMs: 30 * SECOND_MS, run: alertPoorHealth }],
};

const WORK: Background[] = [
  runsWork,
  payoutsWork,
  shopWork,
  mailWork,
  mailboxWork,
  webhooksWork,
  tracesWork,
  inboxWork,
  alertsWork,
  healthWork,
  standingApprovalsWork,
  retentionWork,
];

const IDLE_POLL_MS = 500;
const RETRY_MS = 15 * SECOND_MS;

/**
 * Starts every job handler and sweep. The function returned stops them, and waits for those under
 * way.
 */
export function startWorkers(desk: Desk): () => Promise<void> {
  const stopping = new AbortController();
  setMaxListeners(0, stopping.signal);
  const embedded = !desk.config.DATABASE_URL;
  const doze = embedded ? startDozing(desk, stopping.signal) : null;
  const repeat = async (
    name: string,
    restMs: number,
    work: () => Promise<unknown>,
    looksOutside = false,
  ): Promise<void> => {
    while (!stopping.signal.aborted) {
      const nextCall = doze?.nextCall();
      const pass = await watchedPass(desk, name, work);
      if (pass === "busy") doze?.wake();
      doze?.passEnded();
      // Even a busy worker yields: the embedded database answers without letting a request in.
      const delayMs = { busy: 1, idle: restMs, failed: Math.min(restMs, RETRY_MS) }[pass];
      await sleep(delayMs, undefined, { signal: stopping.signal }).catch(() => {});
      if (pass === "idle" && !looksOutside) await nextCall;
    }
  };
  const loops = [...WORK, ...(embedded ? [upkeepWork] : [])].flatMap(
    ({ jobs = {}, sweeps = [] }) => [
      ...Object.entries(jobs).map(([name, handle]) =>
        repeat(name, IDLE_POLL_MS, () =>
          desk.queue.work(name as JobName, (subjectId) => handle(desk, subjectId)),
        ),
      ),
      ...sweeps.map((sweep) =>
        repeat(sweep.name, sweep.everyMs, () => sweep.run(desk), sweep.looksOutside?.(desk)),
      ),
    ],
  );
  return async () => {
    stopping.abort();
    desk.runs.holdMail();
    await Promise.all(loops);
    await Promise.all(WORK.map((work) => work.drain?.(desk)));
  };
}
