import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { keepsRecord } from "@/lib/providers/payouts";
import { scanSchedule } from "@/lib/refunds/payouts/pace";

/**
 * The first time at which work falls due with nobody writing anything. It may be in the past. Work
 * that can wait a minute, such as a deadline in days, need not be listed.
 */
export async function nextDue(desk: Desk): Promise<number> {
  const { paused } = (await currentSettings(desk.db)).payouts;
  const providers = JSON.stringify(Object.keys(desk.payouts));
  const [{ at }] = await desk.db.$queryRaw<[{ at: Date | null }]>`
    SELECT least(
      (SELECT min(start_after) AT TIME ZONE 'UTC' FROM pgboss.job WHERE state <= 'active'),
      (SELECT min("createdAt") FROM "Run" WHERE "endedAt" IS NULL),
      (SELECT "createdAt" FROM "Message" WHERE "awaitsMail" LIMIT 1),
      (SELECT min("retryAt") FROM "Mail" WHERE ${desk.mail !== null}),
      (SELECT min("givenUpAt") FROM "Mail" WHERE "givenUpAt" IS NOT NULL AND "reportedAt" IS NULL),
      (SELECT min("nextAttemptAt") FROM "WebhookDelivery"),
      (SELECT min(coalesce(p."dueAt", r."decidedAt"))
        FROM "Refund" r LEFT JOIN "Payout" p ON p."refundId" = r.id
        WHERE r.status IN ('approved', 'paying', 'unknown')
          AND ${providers}::jsonb ? r.provider::text AND NOT (r.status = 'approved' AND ${paused})),
      (SELECT min(p."dueAt") FROM "Payout" p JOIN "Refund" r ON r.id = p."refundId"
        WHERE p."dueAt" IS NOT NULL AND r.status = 'paid'
          AND ${providers}::jsonb ? r.provider::text)) AS at`;
  const times = [at ? +at : Infinity];
  for (const provider of Object.values(desk.payouts).filter(keepsRecord))
    times.push(+(await scanSchedule(desk, provider)).dueAt);
  return Math.min(...times);
}
