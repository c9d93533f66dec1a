import { createHash, randomUUID } from "node:crypto";
import { lstat, readdir, rm } from "node:fs/promises";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { DAY_MS } from "@/lib/domain/clock";
import { hasEnded } from "./folder-lock";

const HOST = createHash("sha256").update(hostname()).digest("hex").slice(0, 8);
const SCRATCH = /^refund-desk-scratch-(\w{8})-(\d+)-[\w-]{36}$/;
const OF_EARLIER_RELEASES = /^refund-desk-(upload-[\w-]{36}|backup-\w{6})$/;

/** For a file that must not outlive this process. Its name says whose it is. */
export function scratchPath(folder = tmpdir()): string {
  const name = `refund-desk-scratch-${HOST}-${process.pid}-${randomUUID()}`;
  return join(/* turbopackIgnore: true */ folder, name);
}

/**
 * Removes what killed processes have left, and so must come before this one makes any. A file whose
 * owner cannot be asked is given a day.
 */
export async function sweepScratch(folder = tmpdir()): Promise<void> {
  for (const name of await readdir(/* turbopackIgnore: true */ folder).catch(() => [])) {
    const [, host, pid] = SCRATCH.exec(name) ?? [];
    if (!host && !OF_EARLIER_RELEASES.test(name)) continue;
    const path = join(/* turbopackIgnore: true */ folder, name);
    const { mtimeMs = Date.now() } = (await lstat(path).catch(() => null)) ?? {};
    const isLeft = (host === HOST && hasEnded(Number(pid))) || Date.now() - mtimeMs > DAY_MS;
    // It may be another user's.
    if (isLeft) await rm(path, { recursive: true, force: true }).catch(() => {});
  }
}
