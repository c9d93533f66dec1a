import { createReadStream, createWriteStream, type ReadStream } from "node:fs";
import { rm } from "node:fs/promises";
import { audit } from "@/lib/db/audit";
import { inLane } from "@/lib/db/lanes";
import { scratchPath } from "@/lib/db/scratch";
import type { Desk } from "@/lib/desk/desk";
import type { Actor } from "@/lib/domain/actor";
import { HOUR_MS } from "@/lib/domain/clock";
import { writeBackup } from "./write-backup";

export function backupFileName(now: Date): string {
  return `refund-desk-${now.toISOString().slice(0, 19).replaceAll(":", "")}Z.jsonl.gz`;
}

/**
 * Written to a temporary file first: the embedded database has one connection, which a slow
 * download must not hold.
 */
export async function backUpOpenDesk(desk: Desk, actor: Actor): Promise<ReadStream> {
  const at = desk.clock.now();
  await audit(desk.db, { at, actor, action: "backup.requested", subjectId: "desk" });
  const path = scratchPath();
  const remove = (): Promise<void> => rm(path, { force: true });
  try {
    await inLane("bulk", () =>
      desk.db.$transaction(
        (tx) =>
          writeBackup(
            (text) => tx.$queryRawUnsafe(text),
            createWriteStream(path, { flags: "wx", mode: 0o600 }),
            at,
          ),
        { timeout: HOUR_MS },
      ),
    );
  } catch (fault) {
    await remove();
    throw fault;
  }
  return createReadStream(path).once("close", remove);
}
