import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import lockfile from "proper-lockfile";
import { SetupError } from "@/lib/domain/setup-error";
import { isDiskFull } from "./faults";

// Long, because a large query on the embedded database keeps the holder from touching the lock.
const STALE_MS = 120_000;

export class FolderInUse extends SetupError {}

/** Of a process on this machine that left something behind. */
export function hasEnded(pid: number): boolean {
  // A restarted container gives the new process the old one's id.
  if (pid === process.pid) return true;
  try {
    process.kill(pid, 0);
    return false;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ESRCH";
  }
}

function holderHasDied(ownerFile: string): boolean {
  try {
    const { host, pid } = JSON.parse(readFileSync(ownerFile, "utf8")) as {
      host: string;
      pid: number;
    };
    return host === hostname() && hasEnded(pid);
  } catch {
    return false;
  }
}

/** Two processes on one embedded database lose data silently, so the second is refused. */
export async function lockFolder(folder: string): Promise<() => Promise<void>> {
  const lockfilePath = join(folder, "lock");
  const ownerFile = join(folder, "lock-owner.json");
  if (holderHasDied(ownerFile)) {
    rmSync(ownerFile, { force: true });
    rmSync(lockfilePath, { recursive: true, force: true });
  }
  try {
    const release = await lockfile.lock(folder, { lockfilePath, stale: STALE_MS, update: 5000 });
    writeFileSync(ownerFile, JSON.stringify({ host: hostname(), pid: process.pid }));
    return async () => {
      rmSync(ownerFile, { force: true });
      await release();
    };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === "ELOCKED")
      throw new FolderInUse(
        `Another Refund Desk is using ${folder}: stop it, or set DATA_DIR to another folder.`,
      );
    if (isDiskFull(error))
      throw new SetupError(`The disk that holds ${folder} is full (${code}): make room.`);
    throw new SetupError(
      `DATA_DIR (${folder}) cannot be written to (${code}): set it to a folder that you can write to.`,
    );
  }
}
