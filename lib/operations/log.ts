import { type Logger, pino } from "pino";
import { describeFault } from "@/lib/db/faults";
import type { Config } from "@/lib/domain/config";

const MAX_UNREAD_BYTES = 8_000_000;

// pino's own destination waits for the reader, so a stalled log collector would stall every refund.
// This one drops lines.
function write(line: string): void {
  if (process.stdout.writable && process.stdout.writableLength < MAX_UNREAD_BYTES)
    process.stdout.write(line);
}

/** JSON, one event a line, on stdout. */
export function createLog({ LOG_LEVEL: level }: Config): Logger {
  const formatters = { level: (name: string): object => ({ level: name }) };
  return pino(
    {
      level,
      base: undefined,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters,
      serializers: { fault: describeFault },
    },
    { write },
  );
}
