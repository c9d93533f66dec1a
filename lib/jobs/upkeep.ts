import { trimLog, vacuumTables } from "@/lib/db/upkeep";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { eraseFromFiles } from "@/lib/operations/privacy/erase-from-files";
import type { Background } from "./background";

/** For the embedded database. A server looks after itself. */
export const upkeepWork: Background = {
  sweeps: [
    { name: "the database's log", everyMs: 10 * SECOND_MS, run: ({ db }) => trimLog(db) },
    { name: "dead rows", everyMs: MINUTE_MS, run: ({ db }) => vacuumTables(db) },
    { name: "erasure from files", everyMs: HOUR_MS, run: eraseFromFiles },
  ],
};
