import { readConfig } from "@/lib/desk/config";
import { count } from "@/lib/domain/words";
import { checkBackup } from "@/lib/operations/backup/backup-file";
import { restoreBackup } from "@/lib/operations/backup/restore-backup";
import { connect, systemClock } from "@/lib/operations/open-desk";
import { placeOf } from "./existing-desk";

export async function restore(path: string, { replace }: { replace?: boolean }): Promise<void> {
  const config = readConfig(process.env);
  const summary = await checkBackup(path);
  const connection = await connect(config);
  await restoreBackup(connection, { path, summary, replace, now: systemClock.now() }).finally(
    connection.close,
  );
  console.log(
    `Restored ${count(summary.rows, "row")} from ${summary.createdAt} into ${placeOf(config)}.`,
  );
  console.log(
    "Payouts are paused, as a refund may have been paid since. Start the desk, and open /reconciliation before you resume them.",
  );
}
