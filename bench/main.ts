import { cpus, totalmem } from "node:os";
import { program } from "commander";
import { startCluster } from "@/lib/testing/postgres-cluster";
import type { Benchmark } from "./benchmark";
import { idleChats } from "./idle-chats";
import { importOrders } from "./import";
import { mailBacklog } from "./mail-backlog";
import { overload, overloadEmbedded } from "./overload";
import { pagesAtScale } from "./pages";
import { shopifySync } from "./shopify";
import { secondStart } from "./start";
import { timeAddedToSteps } from "./steps";
import { sustainedCases } from "./sustained";

const BENCHMARKS: Record<string, Benchmark> = {
  steps: timeAddedToSteps,
  start: secondStart,
  chats: idleChats,
  cases: sustainedCases,
  overload,
  "overload-embedded": overloadEmbedded,
  mails: mailBacklog,
  import: importOrders,
  shopify: shopifySync,
  pages: pagesAtScale,
};

program
  .name("npm run bench --")
  .argument("[names...]", `any of ${Object.keys(BENCHMARKS).join(", ")}; all by default`)
  .option("--check", "fail when a target is missed")
  .option("--full", "give `pages` five times the rows, which takes some minutes")
  .parse();

const chosen = program.args.length > 0 ? program.args : Object.keys(BENCHMARKS);
const unknown = chosen.find((name) => !BENCHMARKS[name]);
if (unknown)
  program.error(
    `There is no benchmark "${unknown}". They are: ${Object.keys(BENCHMARKS).join(", ")}.`,
  );

console.log(
  `${cpus().length} × ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.versions.node}`,
);
const cluster = await startCluster({ durable: true });
let missed = 0;
try {
  for (const name of chosen) {
    console.log(`\n${name}`);
    for (const { measure, value, target } of (await BENCHMARKS[name]?.(
      cluster.url,
      program.opts(),
    )) ?? []) {
      console.log(
        `  ${measure}: ${value}${target ? `  [${target.met ? "met" : "MISSED"}: ${target.text}]` : ""}`,
      );
      if (target?.met === false) missed += 1;
    }
  }
} finally {
  cluster.destroy();
}
process.exit(program.opts().check && missed > 0 ? 1 : 0);
