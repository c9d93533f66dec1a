import type { Run, Step, StopReason } from "@/lib/db/types";
import type { VersionedSettings } from "@/lib/desk/settings/read";

/**
 * A run that this process holds the lease on. Its steps are its only state, so another process can
 * take it up.
 */
export interface LiveRun extends Run {
  leaseOwner: string;
  startedAt: Date;
  settings: VersionedSettings;
  steps: Step[];
  /** A process that died began it. */
  resumed: boolean;
  /** Its message is for a person, so no model is called. */
  takenOver: boolean;
}

export interface Ending {
  reason: StopReason;
  /** One sentence for the top of the trace. Written by code. */
  detail: string;
  /** The model's own answer, where it gave one. */
  modelReply?: string;
  /** It completed, but the customer still needs a person. */
  leftUndone?: boolean;
}

/**
 * For a run that was stopped or taken up elsewhere. It is never stored: ending a run needs its
 * lease.
 */
export const LEASE_LOST: Ending = {
  reason: "interrupted",
  detail: "Another process ended this run, or took it up.",
};
