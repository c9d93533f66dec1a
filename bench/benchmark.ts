import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import { openDesk } from "@/lib/operations/open-desk";
import { ADMIN } from "@/lib/testing/desk-process";
import { createDatabase } from "@/lib/testing/postgres-cluster";

export interface Figure {
  measure: string;
  value: string;
  target?: { text: string; met: boolean };
}

/** Gets the address of a PostgreSQL server that syncs to disk. */
export type Benchmark = (serverUrl: string, options: { full?: boolean }) => Promise<Figure[]>;

export const PRICED_AND_ROOMY = {
  model: { input_per_million: "0.40", output_per_million: "1.60" },
  limits: { daily_cost: "100000", customer_daily_cost: "100000" },
};

/**
 * A real desk on a new database, open in this process. `env` starts a server on the same database.
 */
export async function newDesk(
  serverUrl: string,
  more: Record<string, string> = {},
): Promise<{ desk: Desk; env: Record<string, string> }> {
  const env = { ...ADMIN, DATABASE_URL: await createDatabase(serverUrl), ...more };
  return { desk: await openDesk(readConfig({ ...env, LOG_LEVEL: "error" })), env };
}

export function percentile(values: number[], percent: number): number {
  return (
    values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN
  );
}

export async function timeMs(work: () => Promise<unknown>): Promise<number> {
  const startedMs = performance.now();
  await work();
  return performance.now() - startedMs;
}

/** What a process holds now (`VmRSS`), or the most that it has held (`VmHWM`). Linux only. */
export function memoryMb(pid: number, field: "VmRSS" | "VmHWM"): number {
  return Math.round(
    Number(
      new RegExp(`${field}:\\s+(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"))?.[1],
    ) / 1024,
  );
}

/** The processor time that a process has used, in all its threads. Linux only. */
export function cpuMs(pid: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ") ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
}

/** The processor time that the whole machine has used. */
export function machineCpuMs(): number {
  return cpus().reduce((ms, { times }) => ms + times.user + times.nice + times.sys + times.irq, 0);
}
