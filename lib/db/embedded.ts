import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { PGlite, type Transaction } from "@electric-sql/pglite";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { SetupError } from "@/lib/domain/setup-error";
import type { Connection, RunSql } from "./connection";
import { isDiskFull } from "./faults";
import { lockFolder } from "./folder-lock";
import { noticingWrites } from "./notice-writes";
import { inSingleFile } from "./single-file";

function sqlOn(target: PGlite | Transaction): RunSql {
  return async <Row>(text: string, values?: unknown[]): Promise<Row[]> => {
    if (values?.length) return (await target.query<Row>(text, values)).rows;
    return (await target.exec(text)).flatMap((result) => result.rows) as Row[];
  };
}

export function connectionTo(pglite: PGlite, afterClose?: () => Promise<void>): Connection {
  let onWrite = (): void => {};
  return {
    embedded: true,
    adapter: noticingWrites(inSingleFile(new PrismaPGlite(pglite)), () => onWrite()),
    whenWritten(listener) {
      onWrite = listener;
    },
    sql: sqlOn(pglite),
    transaction: (work) => pglite.transaction((tx) => work(sqlOn(tx))),
    listen: async (channel, onPayload) => void (await pglite.listen(channel, onPayload)),
    close: async () => {
      await pglite.close();
      await afterClose?.();
    },
  };
}

/** The PostgreSQL inside our PGlite. It opens no other's files, so raising it needs a migration. */
const POSTGRES_VERSION = "19";

/** What PGlite's file system throws has only its own number. */
const ERRORS: Record<number, string> = { 19: "EDQUOT", 22: "EFBIG", 51: "ENOSPC" };

const START = [
  ...PGlite.defaultStartParams,
  // A recycled log file would keep its old rows, erased or not.
  ...["-c", "wal_recycle=off"],
  ...["-c", "log_line_prefix="],
];

function lastWords(folder: string, cause: string): string {
  return isDiskFull({ message: cause })
    ? `The disk that holds ${folder} is full (${cause}): make room, then start the desk again.`
    : `The database in ${folder} has failed (${cause}). If it does not start again, restore a backup into a new DATA_DIR.`;
}

/**
 * When PostgreSQL gives up, PGlite calls it again for ever, and no timer or signal handler runs. Its
 * last line is the only chance to end the process. What was committed is in the log by then.
 */
async function startPostgres(folder: string): Promise<PGlite> {
  let started = false;
  let cause: string | undefined;
  const onStderr = (line: string): boolean => {
    if (!/^(PANIC|FATAL):/.test(line)) return false;
    cause ??= line.replace(/\s+/g, " ");
    if (!started) return false;
    try {
      writeSync(process.stderr.fd, `${lastWords(folder, cause)}\n`);
    } finally {
      process.exit(1);
    }
  };
  const pglite = await PGlite.create(folder, { startParams: START, onStderr }).catch((fault) => {
    throw new SetupError(lastWords(folder, cause ?? fault.message ?? ERRORS[fault.errno]));
  });
  started = true;
  return pglite;
}

function checkVersion(folder: string): void {
  const file = join(folder, "PG_VERSION");
  if (!existsSync(file))
    throw new SetupError(`${folder} is not a database: move it away, or set another DATA_DIR.`);
  const found = readFileSync(file, "utf8").trim();
  if (found === POSTGRES_VERSION) return;
  throw new SetupError(
    `${folder} was made by another version of PGlite (PostgreSQL ${found}, and this one is ${POSTGRES_VERSION}), and is left as it is. Run \`refund-desk backup\` with the installation that made it, then \`refund-desk restore\` with this one into a new DATA_DIR.`,
  );
}

// Made aside and then moved, because a half-made cluster never opens again.
async function createCluster(folder: string): Promise<void> {
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await (await startPostgres(draft)).close();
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
  try {
    if (!existsSync(folder)) await createCluster(folder);
    checkVersion(folder);
    return connectionTo(await startPostgres(folder), unlock);
  } catch (fault) {
    await unlock();
    throw fault;
  }
}
