import { statfs } from "node:fs/promises";
import { rewriteFiles } from "@/lib/db/upkeep";
import type { Desk } from "@/lib/desk/desk";

/**
 * A deleted row stays readable in PostgreSQL's files. Only the embedded database's are ours to
 * rewrite. The count outlives a crash, so that the next start finishes the work.
 */
export async function eraseFromFiles({ db, config }: Desk): Promise<void> {
  if (config.DATABASE_URL) return;
  const { erasuresOnDisk } = await db.installation.findFirstOrThrow();
  if (erasuresOnDisk === 0) return;
  // A database in memory has no folder.
  const disk = await statfs(config.DATA_DIR).catch(() => null);
  await rewriteFiles(db, disk ? disk.bavail * disk.bsize : Infinity);
  await db.installation.updateMany({ where: { erasuresOnDisk }, data: { erasuresOnDisk: 0 } });
}
