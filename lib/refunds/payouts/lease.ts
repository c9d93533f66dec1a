import { newId } from "@/lib/db/ids";
import { inLane } from "@/lib/db/lanes";
import type { Payout } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { heartbeat, later } from "@/lib/domain/clock";

// Short, so that a dead worker's payout is soon taken up. The lease only saves work: the key and
// the refund's version keep it safe.
const LEASE_MS = 4000;
const HEARTBEAT_MS = 1000;

/** When a payout wants its next turn, and why. */
export interface Rest {
  /** Null when only a change, of the settings or at the provider, can help. */
  dueAt: Date | null;
  note?: string;
  /** Any other version of the settings ends the rest. */
  settingsVersion?: number;
}

export const DONE: Rest = { dueAt: null };

async function claim(desk: Desk, refundId: string, owner: string): Promise<Payout | undefined> {
  const now = desk.clock.now();
  const [payout] = await desk.db.$queryRaw<Payout[]>`
    INSERT INTO "Payout" AS p ("refundId", "dueAt", "leaseOwner", "leaseUntil")
    SELECT id, ${now}, ${owner}, ${later(now, LEASE_MS)} FROM "Refund"
    WHERE id = ${refundId} AND provider <> 'manual'
      AND status IN ('approved', 'paying', 'unknown', 'paid')
    ON CONFLICT ("refundId") DO UPDATE
    SET "dueAt" = excluded."dueAt", "leaseOwner" = excluded."leaseOwner",
      "leaseUntil" = excluded."leaseUntil", nudged = false
    WHERE p."leaseUntil" IS NULL OR p."leaseUntil" <= ${now}
    RETURNING *`;
  return payout;
}

function keepAlive(desk: Desk, refundId: string, leaseOwner: string): () => void {
  return heartbeat(desk.clock, HEARTBEAT_MS, () => {
    const leaseUntil = later(desk.clock.now(), LEASE_MS);
    // A row that is locked is being worked, and a wait for it would hold up every other lease.
    const renew = (): Promise<number> => desk.db.$executeRaw`
      UPDATE "Payout" SET "leaseUntil" = greatest("leaseUntil", ${leaseUntil}::timestamp)
      WHERE "refundId" = (SELECT "refundId" FROM "Payout"
        WHERE "refundId" = ${refundId} AND "leaseOwner" = ${leaseOwner}
        FOR NO KEY UPDATE SKIP LOCKED)`;
    inLane("watch", renew).catch((fault) =>
      desk.log.warn({ fault, refundId }, "a payout's lease was not renewed"),
    );
  });
}

/**
 * Does nothing if there is nothing to pay, or another worker has it. After a fault the lease
 * lapses, and the payout is due again.
 */
export async function withLease(
  desk: Desk,
  refundId: string,
  work: (payout: Payout) => Promise<Rest>,
): Promise<void> {
  const owner = newId("lease");
  const payout = await claim(desk, refundId, owner);
  if (!payout) return;
  const {
    dueAt,
    note = null,
    settingsVersion = null,
  } = await work(payout).finally(keepAlive(desk, refundId, owner));
  await desk.db.$executeRaw`
    UPDATE "Payout" SET "dueAt" = CASE WHEN nudged THEN "dueAt"
      ELSE ${dueAt}::timestamp END, note = ${note},
      "settingsVersion" = ${settingsVersion}, "leaseOwner" = NULL, "leaseUntil" = NULL
    WHERE "refundId" = ${refundId} AND "leaseOwner" = ${owner}`;
}

/**
 * Makes a payout due now. If a worker has it, another turn follows, as that worker may have looked
 * too early.
 */
export async function nudge(desk: Desk, refundId: string): Promise<void> {
  const change = { dueAt: desk.clock.now(), nudged: true };
  await desk.db.payout.upsert({
    where: { refundId },
    create: { refundId, ...change },
    update: change,
  });
}
