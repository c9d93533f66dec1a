import type { Desk } from "@/lib/desk/desk";
import { SECOND_MS } from "@/lib/domain/clock";

export const GRACE_MS = 20 * SECOND_MS;
const CLOSE_MS = 3 * SECOND_MS;
// Ctrl-C reaches this process twice: from the terminal, and again from npm.
const ECHO_MS = 250;
const PARENT_POLL_MS = 250;

function endsWithin({ clock }: Desk, limitMs: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve) => {
    const cancel = clock.after(limitMs, () => resolve(false));
    void Promise.allSettled([work]).then(() => {
      cancel();
      resolve(true);
    });
  });
}

/**
 * Waits a bounded time for `work`, then closes the database. What is cut off resumes from its rows
 * at the next start.
 */
export async function shutDown(desk: Desk, work: Promise<unknown>): Promise<void> {
  if (!(await endsWithin(desk, GRACE_MS, work))) desk.log.warn("stopping with work unfinished");
  await endsWithin(desk, CLOSE_MS, desk.close());
}

/** Resolves with the cause when the process should stop. A second signal ends it at once. */
export function askedToStop(): Promise<string> {
  return new Promise((resolve) => {
    let firstMs: number | undefined;
    for (const signal of ["SIGINT", "SIGTERM"] as const) {
      process.on(signal, () => {
        firstMs ??= performance.now();
        if (performance.now() - firstMs > ECHO_MS) process.exit(1);
        resolve(signal);
      });
    }
    // npm cannot pass on a SIGKILL, and npx passes signals only to its shell. Either would leave
    // this process holding the port.
    if (!["start", "dev", "npx"].includes(process.env.npm_lifecycle_event ?? "")) return;
    const parent = process.ppid;
    setInterval(() => process.ppid !== parent && resolve("npm has ended"), PARENT_POLL_MS).unref();
  });
}
