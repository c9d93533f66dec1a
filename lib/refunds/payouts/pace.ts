import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { later } from "@/lib/domain/clock";
import type { RecordedProvider } from "@/lib/providers/payouts";
import { backOffMs, pollMs } from "./breaker";

const QUIET_SHARE = 1 / 4;
/** By default ten minutes. At two reads a scan, 8,640 in 30 days, of a ration of 10,000. */
const MOST_POLLS_BETWEEN_SCANS = 60;

/** When the desk last stored one of the provider's orders, took a request, or began a payout. */
async function lastActivity({ db }: Desk, { name }: RecordedProvider): Promise<Date> {
  const [{ at }] = await db.$queryRaw<[{ at: Date | null }]>`
    SELECT greatest(
      (SELECT max("updatedAt") FROM "Order"
        WHERE provider = ${name}::"PaymentProvider" AND provider <> 'manual'),
      (SELECT "createdAt" FROM "Refund"
        WHERE status = 'pending' AND provider = ${name}::"PaymentProvider" ORDER BY id DESC LIMIT 1),
      (SELECT max("frozenAt") FROM "Payout")) AS at`;
  return at ?? new Date(0);
}

/** When the provider's record is next to be read, and when it last was. */
export async function scanSchedule(
  desk: Desk,
  provider: RecordedProvider,
): Promise<{ dueAt: Date; scannedAt: Date | null }> {
  const state = await desk.db.providerState.findUnique({ where: { provider: provider.name } });
  if (!state?.scannedAt) return { dueAt: desk.clock.now(), scannedAt: null };
  const { scannedAt, failures } = state;
  const settings = await currentSettings(desk.db);
  const quietMs = provider.rationsReads ? +scannedAt - +(await lastActivity(desk, provider)) : 0;
  const restMs = Math.max(
    backOffMs(failures, settings),
    Math.min(quietMs * QUIET_SHARE, MOST_POLLS_BETWEEN_SCANS * pollMs(settings)),
  );
  return { dueAt: later(scannedAt, restMs), scannedAt };
}
