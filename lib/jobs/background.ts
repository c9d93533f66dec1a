import type { JobName } from "@/lib/db/queue";
import type { Desk } from "@/lib/desk/desk";

/** Work that every process repeats, so it must be harmless to do twice or at once. */
export interface Sweep {
  name: string;
  everyMs: number;
  /** True if it looks for news outside the desk, and so may not sleep until a row changes. */
  looksOutside?(desk: Desk): boolean;
  /** True when it has more to do at once. */
  run(desk: Desk): Promise<unknown>;
}

/** What one part of the desk does in the background. */
export interface Background {
  jobs?: Partial<Record<JobName, (desk: Desk, subjectId: string) => Promise<void>>>;
  sweeps?: Sweep[];
  /** Waits for what its jobs and sweeps have left running. */
  drain?(desk: Desk): Promise<unknown>;
}
