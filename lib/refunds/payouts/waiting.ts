import type { Refund } from "@/lib/db/types";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { later, SECOND_MS } from "@/lib/domain/clock";
import type { Rest } from "./lease";

export const BREAKER_OPEN =
  "Payouts are backing off after three failures in a row. They go on when the provider answers again.";
export const PAUSED = "Payouts are paused.";

/** What staff's own controls say against sending an approved refund now, or null. */
export function heldByStaff(
  { decidedAt }: Pick<Refund, "decidedAt">,
  settings: VersionedSettings,
  now: Date,
): Rest | null {
  const settingsVersion = settings.version;
  if (settings.payouts.paused) return { dueAt: null, settingsVersion, note: PAUSED };
  const undoEndsAt = later(decidedAt ?? now, settings.approval.undo_seconds * SECOND_MS);
  return now < undoEndsAt
    ? { dueAt: undoEndsAt, settingsVersion, note: "Its approval can still be undone." }
    : null;
}
