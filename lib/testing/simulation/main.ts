import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { count } from "@/lib/domain/words";
import { postgresPrograms, startCluster } from "@/lib/testing/postgres-cluster";
import { whole } from "@/lib/testing/whole-argument";
import { GUARDS, type GuardName } from "./guards";
import type { Outcome } from "./history";
import { simulate } from "./simulate";

const REPORT_EVERY = 500;
const MOST_PROCESSES = 8;

const { histories, from, seed, without, processes } = new Command("npm run simulate --")
  .description(
    "Runs seeded histories of faults over the refund and payout code, and fails if one breaks a promise.",
  )
  .option("--histories <count>", "how many seeds to run", whole, 10_000)
  .option("--from <seed>", "the first of them", whole, 1)
  .option("--seed <seed>", "replay one history, and print each step", whole)
  .option(
    "--processes <count>",
    "how many to run at once",
    whole,
    Math.min(availableParallelism(), MOST_PROCESSES),
  )
  .addOption(
    new Option("--without <guard>", "take one guard out first, to see it caught").choices(
      Object.keys(GUARDS),
    ),
  )
  .parse()
  .opts<{
    histories: number;
    from: number;
    seed?: number;
    without?: GuardName;
    processes: number;
  }>();

const seeds = seed ? [seed] : Array.from({ length: histories }, (_, n) => from + n);
const totals = new Map<string, number>();
const startedMs = performance.now();
let done = 0;

function report({ tally, story }: Outcome): void {
  for (const [name, number] of Object.entries(tally))
    totals.set(name, (totals.get(name) ?? 0) + number);
  if (seed) console.log(story.join("\n"));
  if (++done % REPORT_EVERY === 0) console.log(`${done} of ${seeds.length}`);
}

// A seed plays the same on either database, but faster on a server.
const cluster = !process.env.TEST_DATABASE_URL && postgresPrograms() ? await startCluster() : null;
if (cluster) process.env.TEST_DATABASE_URL = cluster.url;
process.once("exit", () => cluster?.destroy()).once("SIGINT", () => process.exit(130));

const failure = await simulate({ seeds, processes, without, onOutcome: report });
if (failure) {
  console.error(`Seed ${failure.seed} broke: ${failure.broken.join("; ")}.`);
  console.error(
    `Replay it: npm run simulate -- --seed ${failure.seed}${without ? ` --without ${without}` : ""}`,
  );
  process.exitCode = 1;
} else {
  console.log(
    `Passed: ${count(done, "seed")} in ${count(Math.round((performance.now() - startedMs) / 1000), "second")}.`,
  );
  console.table(Object.fromEntries(totals));
}
