import { randomUUID } from "node:crypto";
import { inLane } from "@/lib/db/lanes";
import type { Run, SettingsVersion } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { resolveSettings } from "@/lib/desk/settings/read";
import { heartbeat, later } from "@/lib/domain/clock";
import { loadSteps } from "./journal";
import type { LiveRun } from "./live-run";
import { bookAbandonedCalls } from "./spend";
import { caseAnswered } from "./whose-message";

export const LEASE_MS = 9000;
const HEARTBEAT_MS = LEASE_MS / 3;

type Claimed = Run &
  Pick<LiveRun, "leaseOwner" | "startedAt" | "resumed" | "takenOver"> &
  Pick<SettingsVersion, "overrides"> & { anyWithStaff: boolean };

/** Takes the conversation's oldest unfinished run, unless another worker holds it. */
export async function claimNextRun(desk: Desk, conversationId: string): Promise<LiveRun | null> {
  const now = desk.clock.now();
  const [claimed] = await desk.db.$queryRaw<Claimed[]>`
    UPDATE "Run" r SET state = 'running', "leaseOwner" = ${randomUUID()},
      "leaseUntil" = ${later(now, LEASE_MS)},
      "startedAt" = coalesce(r."startedAt", ${now})
    FROM (SELECT id, state FROM "Run"
      WHERE "conversationId" = ${conversationId} AND state <> 'ended' ORDER BY "messageSeq"
    LIMIT 1) AS next
    WHERE r.id = next.id AND (r.state = 'queued'
      OR (r.state = 'running' AND r."leaseUntil" <= ${now}))
    RETURNING r.*, next.state = 'running' AS resumed,
      (SELECT overrides FROM "SettingsVersion" WHERE version = r."settingsVersion"),
      (SELECT "takenOverById" IS NOT NULL FROM "Conversation"
        WHERE id = r."conversationId") AS "takenOver",
      EXISTS (SELECT FROM "Case" WHERE "customerId" = r."customerId" AND "withStaff")
        AS "anyWithStaff"`;
  if (!claimed) return null;
  const { overrides, anyWithStaff, ...run } = claimed;
  if (run.resumed) await bookAbandonedCalls(desk, { runId: run.id });
  return {
    ...run,
    takenOver: run.takenOver || (anyWithStaff && Boolean(await caseAnswered(desk.db, run))),
    settings: resolveSettings({ version: run.settingsVersion, author: run.limitsOwner, overrides }),
    steps: run.resumed ? await loadSteps(desk.db, run.id) : [],
  };
}

/**
 * Renews the lease until the returned function is called. `onLost` fires if the run was stopped or
 * taken up elsewhere.
 */
export function keepLease(desk: Desk, { id, leaseOwner }: LiveRun, onLost: () => void): () => void {
  return heartbeat(desk.clock, HEARTBEAT_MS, async () => {
    const until = later(desk.clock.now(), LEASE_MS);
    // An earlier renewal may arrive after this one.
    const renewed = await inLane(
      "watch",
      () =>
        desk.db.$executeRaw`
        UPDATE "Run" SET "leaseUntil" = greatest("leaseUntil", ${until}::timestamp)
        WHERE id = ${id} AND "leaseOwner" = ${leaseOwner}`,
    ).catch((fault) => desk.log.warn({ fault, run: id }, "a lease was not renewed"));
    if (renewed === 0) onLost();
  });
}
