import type { ProviderState, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import type { Settings } from "@/lib/desk/settings/schema";
import { later, SECOND_MS } from "@/lib/domain/clock";
import type { Failure } from "@/lib/providers/payouts";

const FAILURES_TO_OPEN = 3;
const MOST_POLLS_BETWEEN_PROBES = 8;

/**
 * It lives in the database, so every process backs off together. `retryAt` is set while it is open.
 */
export type Breaker = Pick<ProviderState, "provider" | "failures" | "retryAt" | "lastError">;

export async function readBreaker(tx: Tx, provider: Breaker["provider"]): Promise<Breaker> {
  const [stored] = await tx.$queryRaw<Breaker[]>`
    SELECT * FROM "ProviderState" WHERE provider = ${provider}::"PaymentProvider"`;
  return stored ?? { provider, failures: 0, retryAt: null, lastError: null };
}

export function pollMs(settings: Settings): number {
  return settings.payouts.poll_seconds * SECOND_MS;
}

export function backOffMs(failures: number, settings: Settings): number {
  return (
    pollMs(settings) *
    Math.min(2 ** Math.max(failures - FAILURES_TO_OPEN + 1, 0), MOST_POLLS_BETWEEN_PROBES)
  );
}

/** While the breaker is open, one caller after each back-off may try. */
export async function mayCall(
  desk: Desk,
  { provider, failures, retryAt }: Breaker,
  settings: Settings,
): Promise<boolean> {
  if (!retryAt) return true;
  const now = desk.clock.now();
  const { count } = await desk.db.providerState.updateMany({
    where: { provider, retryAt: { lte: now } },
    data: { retryAt: later(now, backOffMs(failures, settings)) },
  });
  return count > 0;
}

export async function countSuccess(desk: Desk, { provider, failures }: Breaker): Promise<void> {
  if (failures > 0)
    await desk.db.providerState.update({
      where: { provider },
      data: { failures: 0, retryAt: null, lastError: null },
    });
}

export function countFailure(
  desk: Desk,
  { provider }: Breaker,
  { message }: Failure,
  settings: Settings,
): Promise<void> {
  return desk.db.$transaction(async (tx) => {
    const { failures } = await tx.providerState.upsert({
      where: { provider },
      create: { provider, failures: 1, lastError: message },
      update: { failures: { increment: 1 }, lastError: message },
    });
    if (failures < FAILURES_TO_OPEN) return;
    const now = desk.clock.now();
    await tx.providerState.update({
      where: { provider },
      data: { retryAt: later(now, backOffMs(failures, settings)) },
    });
    if (failures > FAILURES_TO_OPEN) return;
    await raiseAlert(desk, tx, {
      // By the hour, so that a provider that comes and goes does not flood anyone.
      key: `payout_breaker:${provider}:${now.toISOString().slice(0, 13)}`,
      kind: "payout_breaker",
      text: `Payouts failed three times in a row, and are backing off. ${message} Nothing is lost: they go on when it works again.`,
      href: "/payouts",
    });
  });
}
