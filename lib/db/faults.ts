const CONNECTION_LOST =
  /ECONNREFUSED|ECONNRESET|EPIPE|ENOTFOUND|ETIMEDOUT|P1001|P1017|P2024|DatabaseNotReachable|ConnectionClosed|SocketTimeout|57P0\d|Connection terminated|terminating connection|connection error|closed the connection|reach database server|database system is|timeout exceeded when trying to connect|Unable to start a transaction/i;

// Our own deadlines, PgBouncer's, and a server that a failover has made a standby.
const NOT_SERVING =
  /due to (lock|statement|idle-in-transaction) timeout|query_wait_timeout|server conn crashed|pgbouncer cannot connect|server login has been failing|in a read-only transaction/i;

const NO_ROOM = /ENOSPC|EDQUOT|EFBIG|No space left on device|quota exceeded|File too (large|big)/i;

export function isDiskFull(fault: unknown): boolean {
  const { code, message } = (fault ?? {}) as { code?: string; message?: string };
  return NO_ROOM.test(`${code} ${message}`);
}

/** The same work may succeed in a moment. */
export function isDatabaseDown(fault: unknown): boolean {
  const { code, message } = (fault ?? {}) as { code?: string; message?: string };
  return [CONNECTION_LOST, NOT_SERVING].some((sign) => sign.test(`${code} ${message}`));
}

function withoutRows(fault: Error): string | undefined {
  if (isDiskFull(fault)) return "the disk is full";
  if (isDatabaseDown(fault)) return "the database is unreachable";
  return /constraint[^"`]*["`](\w+)/.exec(fault.message)?.[0];
}

/**
 * For the log. A database error can quote the row that it failed on, so only its kind and place are
 * kept.
 */
export function describeFault(fault: unknown): Record<string, unknown> {
  if (!(fault instanceof Error)) return { name: typeof fault };
  const { code, severity } = fault as { code?: string; severity?: string };
  const quotesRows =
    fault.name.startsWith("Prisma") ||
    fault.name === "DriverAdapterError" ||
    severity !== undefined;
  const message = quotesRows ? withoutRows(fault) : fault.message;
  return {
    name: fault.name,
    code,
    message,
    stack: fault.stack
      ?.split("\n")
      .filter((line) => line.startsWith("    at "))
      .slice(0, 8),
  };
}
