import type { Desk } from "@/lib/desk/desk";
import { currentSettings, type VersionedSettings } from "@/lib/desk/settings/read";
import { later, SECOND_MS } from "@/lib/domain/clock";
import { PROVIDERS, type ProviderName } from "@/lib/domain/payment-providers";
import { pollMs, readBreaker } from "./breaker";
import { payRefund } from "./pay-refund";

const BATCH_SIZE = 20;

async function dueRefunds(
  desk: Desk,
  provider: string,
  settings: VersionedSettings,
  limit: number,
): Promise<string[]> {
  const now = desk.clock.now();
  // A new approval is left to its job for one poll, in case that job was only slow.
  const overdue = later(now, -(settings.approval.undo_seconds * SECOND_MS + pollMs(settings)));
  const rows = await desk.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT r.id, coalesce(p."dueAt", r."decidedAt") AS "dueAt", p."leaseUntil"
      FROM "Refund" r LEFT JOIN "Payout" p ON p."refundId" = r.id
      WHERE r.status IN ('approved', 'paying', 'unknown')
        AND r.provider = ${provider}::"PaymentProvider"
        AND NOT (r.status = 'approved' AND ${settings.payouts.paused})
        AND (p."dueAt" <= ${now} OR p."settingsVersion" <> ${settings.version}
          OR (p."dueAt" IS NULL AND r."decidedAt" <= ${overdue}))
      UNION ALL
      SELECT r.id, p."dueAt", p."leaseUntil" FROM "Payout" p JOIN "Refund" r ON r.id = p."refundId"
      WHERE p."dueAt" <= ${now} AND r.status = 'paid'
        AND r.provider = ${provider}::"PaymentProvider"
    ) due WHERE "leaseUntil" IS NULL OR "leaseUntil" <= ${now} ORDER BY "dueAt", id LIMIT ${limit}`;
  return rows.map(({ id }) => id);
}

async function sweepProvider(desk: Desk, provider: ProviderName): Promise<void> {
  const { retryAt } = await readBreaker(desk.db, provider);
  if (retryAt && retryAt > desk.clock.now()) return;
  const due = await dueRefunds(
    desk,
    provider,
    await currentSettings(desk.db),
    retryAt ? 1 : BATCH_SIZE,
  );
  const turns = await Promise.allSettled(due.map((refundId) => payRefund(desk, refundId)));
  const faulty = turns.find((turn) => turn.status === "rejected");
  if (faulty) throw faulty.reason;
}

/**
 * Gives a turn to the payouts that are due. It reads only the refunds' own rows, so it also finds
 * one whose job or worker was lost.
 */
export async function sweepPayouts(desk: Desk): Promise<void> {
  for (const provider of PROVIDERS) {
    if (provider !== "manual" && desk.payouts[provider]) await sweepProvider(desk, provider);
  }
}
