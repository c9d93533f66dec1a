import type { Tx } from "@/lib/db/types";
import { DAY_MS, later } from "@/lib/domain/clock";

export const EVIDENCE_DAYS = 90;
export const EVIDENCE_REFUNDS = 500;
export const EVIDENCE_DECLINES = 1000;

/** Under this, a decision is unlikely to have followed a reading of the case. */
export const GLANCE_MS = 3000;

export interface StaffEvidence {
  decided: number;
  rejected: number;
  lowered: number;
  /** Decisions made in the inbox, which measures the look. The API does not. */
  timed: number;
  glanced: number;
  medianLookMs: number | null;
}

export interface RuleEvidence {
  requests: number;
  /**
   * Staff's decisions, by the rule's verdict. Turning down a `check` does not overrule the rule.
   */
  due: StaffEvidence;
  check: StaffEvidence;
  standing: {
    approved: number;
    undone: number;
    awaitingReview: number;
    agreed: number;
    disagreed: number;
  };
}

interface Row {
  verdict: "due" | "check";
  decided: boolean;
  rejected: boolean;
  lowered: boolean;
  lookMs: number | null;
  standing: boolean;
  undone: boolean;
  review: string | null;
}

function latestRefunds(tx: Tx, reason: string, since: Date): Promise<Row[]> {
  // An amount also falls when the desk shrinks a refund to what is left, which is nobody's
  // judgement.
  return tx.$queryRaw<Row[]>`
    WITH latest AS MATERIALIZED (
      SELECT id, verdict::text, "lookMs", "decidedById" IS NOT NULL AS decided,
        status = 'rejected' AS rejected,
        "amountMinor" < "proposedMinor" AS fell,
        (SELECT count(*) FROM "StandingDecision"
          WHERE "refundId" = r.id AND "leftWhy" IS NULL) > 0 AS standing
      FROM "Refund" r WHERE reason = ${reason} AND "createdAt" >= ${since} ORDER BY "createdAt" DESC
      LIMIT ${EVIDENCE_REFUNDS}
    )
    SELECT verdict, "lookMs", decided, rejected, standing,
      fell AND (SELECT count(*) FROM "AuditEntry"
        WHERE "subjectId" = latest.id AND action = 'refund.shrunk') = 0 AS lowered,
      standing AND (SELECT count(*) FROM "AuditEntry"
        WHERE "subjectId" = latest.id AND action = 'refund.undone') > 0 AS undone,
      CASE WHEN standing THEN
        (SELECT coalesce(outcome, 'open') FROM "Task"
          WHERE "refundId" = latest.id AND kind = 'review' LIMIT 1)
      END AS review
    FROM latest`;
}

function median(values: number[]): number | null {
  const sorted = values.toSorted((a, b) => a - b);
  const [low, high] = [
    sorted[Math.ceil(sorted.length / 2) - 1],
    sorted[Math.floor(sorted.length / 2)],
  ];
  return low === undefined || high === undefined ? null : (low + high) / 2;
}

function staffEvidence(rows: Row[]): StaffEvidence {
  const looks = rows.flatMap(({ lookMs }) => lookMs ?? []);
  return {
    decided: rows.length,
    rejected: rows.filter((row) => row.rejected).length,
    lowered: rows.filter((row) => row.lowered && !row.rejected).length,
    timed: looks.length,
    glanced: looks.filter((lookMs) => lookMs < GLANCE_MS).length,
    medianLookMs: median(looks),
  };
}

/** How a rule's latest refunds were decided. */
export async function ruleEvidence(tx: Tx, reason: string, now: Date): Promise<RuleEvidence> {
  const rows = await latestRefunds(tx, reason, later(now, -EVIDENCE_DAYS * DAY_MS));
  const byStaff = rows.filter((row) => row.decided && (!row.standing || row.undone));
  const standing = rows.filter((row) => row.standing);
  const reviews = (outcome: string): number =>
    standing.filter(({ review }) => review === outcome).length;
  return {
    requests: rows.length,
    due: staffEvidence(byStaff.filter(({ verdict }) => verdict === "due")),
    check: staffEvidence(byStaff.filter(({ verdict }) => verdict === "check")),
    standing: {
      approved: standing.length,
      undone: standing.filter((row) => row.undone).length,
      awaitingReview: reviews("open"),
      agreed: reviews("agreed"),
      disagreed: reviews("disagreed"),
    },
  };
}

export interface Declines {
  reason: string;
  declined: number;
  /** Staff started a refund all the same. */
  overruled: number;
}

/** The latest requests that the desk turned down, by reason. */
export function declinesByReason(tx: Tx, now: Date): Promise<Declines[]> {
  return tx.$queryRaw<Declines[]>`
    SELECT request->>'reason' AS reason, count(*)::int AS declined,
      (count(*) FILTER (WHERE outcome = 'overruled'))::int AS overruled
    FROM (
      SELECT request, outcome FROM "Task"
      WHERE kind = 'declined' AND "openedAt" >= ${later(now, -EVIDENCE_DAYS * DAY_MS)}
      ORDER BY "openedAt" DESC LIMIT ${EVIDENCE_DECLINES}
    ) latest GROUP BY 1 ORDER BY declined DESC, 1`;
}
