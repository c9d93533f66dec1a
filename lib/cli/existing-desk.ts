import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Connection } from "@/lib/db/connection";
import { FolderInUse } from "@/lib/db/folder-lock";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { holdsDesk } from "@/lib/operations/backup/tables";
import { connect } from "@/lib/operations/open-desk";

export function placeOf({ DATABASE_URL, DATA_DIR }: Config): string {
  return DATABASE_URL ? "the database in DATABASE_URL" : DATA_DIR;
}

/**
 * Creates and migrates nothing. `running` means that another process holds the embedded database.
 */
export async function findDesk(config: Config): Promise<Connection | "running" | "none"> {
  if (!config.DATABASE_URL && !existsSync(join(config.DATA_DIR, "database"))) return "none";
  try {
    const connection = await connect(config);
    if (await holdsDesk(connection.sql)) return connection;
    await connection.close();
    return "none";
  } catch (error) {
    if (error instanceof FolderInUse) return "running";
    throw error;
  }
}

export async function requireDesk(config: Config): Promise<Connection | "running"> {
  const found = await findDesk(config);
  if (found === "none")
    throw new SetupError(
      `There is no desk in ${placeOf(config)}: set DATA_DIR or DATABASE_URL as you do to start it.`,
    );
  return found;
}
