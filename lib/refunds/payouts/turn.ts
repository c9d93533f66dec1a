import type { Payout, Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import type { PayoutProvider } from "@/lib/providers/payouts";
import { lockRefund } from "../lock-refund";
import { pollMs } from "./breaker";
import type { Rest } from "./lease";

const LONGEST_REST_MS = 15 * MINUTE_MS;

/**
 * One worker's go at one payout. `refund` is as it stood before the provider was asked anything.
 */
export interface Turn {
  desk: Desk;
  provider: PayoutProvider;
  settings: VersionedSettings;
  refund: Refund;
  payout: Payout;
}

/**
 * Runs `work` under the order's lock. If the refund has changed, what the provider said may be
 * older than that, so it is asked again.
 */
export function ifUnchanged<T>(
  { desk, refund }: Turn,
  work: (tx: Tx, order: Order) => Promise<T>,
): Promise<T | Rest> {
  return desk.db.$transaction(async (tx) => {
    const locked = must(await lockRefund(tx, refund.id));
    return locked.refund.version === refund.version
      ? work(tx, locked.order)
      : { dueAt: desk.clock.now() };
  });
}

/**
 * The longer a payout has been out, the less often it is looked at. A webhook or the scan of the
 * record cuts the rest short.
 */
export function lookAgain({ desk, settings, payout }: Turn, note?: string): Rest {
  const now = desk.clock.now();
  const ageMs = now.getTime() - (payout.firstSentAt ?? now).getTime();
  return {
    dueAt: later(now, Math.max(pollMs(settings), Math.min(ageMs / 4, LONGEST_REST_MS))),
    settingsVersion: settings.version,
    note,
  };
}
