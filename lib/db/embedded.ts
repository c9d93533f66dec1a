import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { PGlite, type Transaction } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { SetupError } from "@/lib/domain/setup-error";
import type { Connection, RunSql } from "./connection";
import { lockFolder } from "./folder-lock";
import { inSingleFile } from "./single-file";

function sqlOn(target: PGlite | Transaction): RunSql {
  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
    if (values?.length) return (await target.query<Row>(text, values)).rows;
    return (await target.exec(text)).flatMap((result) => result.rows) as Row[];
  };
}

export function connectionTo(pglite: PGlite, afterClose?: () => Promise<void>): Connection {
  return {
    embedded: true,
    adapter: inSingleFile(new PrismaPGlite(pglite)),
    sql: sqlOn(pglite),
    transaction: (work) => pglite.transaction((tx) => work(sqlOn(tx))),
    listen: async (channel, onPayload) => void (await pglite.listen(channel, onPayload)),
    close: async () => {
      await pglite.close();
      await afterClose?.();
    },
  };
}

// Made aside and then moved, because a half-made cluster never opens again.
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  renameSync(draft, folder);
}

export async function openEmbedded(dataDir: string): Promise<Connection> {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new SetupError(
      `DATA_DIR (${dataDir}) cannot be used as a folder (${code}): set it to a folder that you can write to.`,
    );
  }
  const unlock = await lockFolder(dataDir);
  const folder = join(dataDir, "database");
  if (!existsSync(folder)) await createCluster(folder);
  return connectionTo(await PGlite.create(folder), unlock);
}
