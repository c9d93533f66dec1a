import { existsSync, type WriteStream } from "node:fs";
import { open, rename, rm } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { scratchPath, sweepScratch } from "@/lib/db/scratch";
import { readConfig } from "@/lib/desk/config";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { count } from "@/lib/domain/words";
import { backupFileName } from "@/lib/operations/backup/back-up-open-desk";
import { checkBackup } from "@/lib/operations/backup/backup-file";
import { writeBackup } from "@/lib/operations/backup/write-backup";
import { systemClock } from "@/lib/operations/open-desk";
import { askRunningDesk } from "@/lib/web/server/control";
import { requireDesk } from "./existing-desk";

async function fill(config: Config, file: WriteStream): Promise<void> {
  const found = await requireDesk(config);
  if (found === "running")
    return pipeline((await askRunningDesk(config, "/backup")).body ?? [], file);
  await found.transaction((sql) => writeBackup(sql, file, systemClock.now())).finally(found.close);
}

/** The file gets its name only once it has been read back whole. */
export async function backup(name: string = backupFileName(systemClock.now())): Promise<void> {
  const config = readConfig(process.env);
  const path = resolve(name);
  if (existsSync(path)) throw new SetupError(`${path} already exists: name a new file.`);
  await sweepScratch(dirname(path));
  const draft = scratchPath(dirname(path));
  try {
    await fill(config, (await open(draft, "wx", 0o600)).createWriteStream({ flush: true }));
    const { rows } = await checkBackup(draft);
    await rename(draft, path);
    console.log(`Backed up ${count(rows, "row")} to ${path}`);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall
      ? new SetupError(
          `${path} cannot be written (${code}): choose a folder that you can write to, with enough room.`,
        )
      : error;
  }
}
