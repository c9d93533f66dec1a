import { sep } from "node:path";
import { setFlagsFromString } from "node:v8";
import { greetAdmin } from "@/lib/access/staff/greet-admin";
import { runsInFlight } from "@/lib/agent/in-flight";
import { packagePath } from "@/lib/db/package-path";
import { sweepScratch } from "@/lib/db/scratch";
import { readConfig } from "@/lib/desk/config";
import { shareDesk } from "@/lib/desk/current";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { fillDemo } from "@/lib/evals/demo/fill-demo";
import { startWorkers } from "@/lib/jobs/workers";
import { openDesk } from "@/lib/operations/open-desk";
import { openControl } from "@/lib/web/server/control";
import { frontDoor } from "@/lib/web/server/front-door";
import { listen } from "@/lib/web/server/listen";
import { preparePages } from "@/lib/web/server/pages";
import { askedToStop, shutDown } from "@/lib/web/server/shut-down";

/** An upgrade replaces an installed package's folder, and would take the data with it. */
function checkDataDir({ DATA_DIR, DATABASE_URL }: Config): void {
  const root = packagePath(".");
  if (
    DATABASE_URL ||
    !root.split(sep).includes("node_modules") ||
    !`${DATA_DIR}${sep}`.startsWith(`${root}${sep}`)
  )
    return;
  throw new SetupError(
    `DATA_DIR (${DATA_DIR}) is inside the installed package, which an upgrade deletes: set it to a folder of your own.`,
  );
}

export async function start({ dev }: { dev: boolean }): Promise<void> {
  // By default V8 spends seconds optimising WebAssembly that the database runs only as it opens.
  // Hot code still gets there.
  setFlagsFromString("--wasm-tiering-budget=30000000");
  // On a large machine V8 lets the heap grow fourfold between collections, which a long import
  // would use in full.
  setFlagsFromString("--heap-growing-percent=60");
  const config = readConfig(process.env);
  checkDataDir(config);
  // The port comes first, so that a start which cannot serve touches no data.
  const server = await listen(config);
  // Whoever reads the log may go away, and the desk must not.
  process.stdout.on("error", () => {});
  const stopAsked = askedToStop();
  // A limit on file sizes then fails the write, which can say so, and does not end the process.
  process.on("SIGXFSZ", () => {});
  await sweepScratch();
  const desk = await openDesk(config);
  const pages = await preparePages(config, { dev, server: server.http });
  shareDesk(desk);
  if (desk.demo) await fillDemo(desk);
  const closeControl = config.DATABASE_URL ? null : await openControl(desk);
  const greeting = await greetAdmin(desk);
  server.serve(frontDoor(desk, pages, { dev }));
  console.log(
    `Refund Desk${desk.demo ? " (demo)" : ""} is ready at ${config.PUBLIC_URL}${greeting ? `\n${greeting}` : ""}`,
  );
  const stopWorkers = startWorkers(desk);

  desk.log.info({ cause: await stopAsked }, "stopping");
  closeControl?.();
  // A request or a worker may start a run as it ends, so runs are awaited last.
  await shutDown(desk, Promise.all([server.drain(), stopWorkers()]).then(runsInFlight));
  desk.log.info("stopped");
  process.exit(0);
}
