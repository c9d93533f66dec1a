import { availableParallelism } from "node:os";
import { Command, Option } from "commander";
import { count, label } from "@/lib/domain/words";
import { postgresPrograms, startCluster } from "@/lib/testing/postgres-cluster";
import { whole } from "@/lib/testing/whole-argument";
import { GUARDS, type GuardName } from "./guards";
import type { Outcome } from "./history";
import type { Over } from "./run-seeds";
import { simulate } from "./simulate";

const REPORT_EVERY = 500;
const MOST_PROCESSES = 8;
const SEEDS_FOR_ONE_OVER_SHOPIFY = 25;

const { histories, from, seed, over, without, processes } = new Command("npm run simulate --")
  .description(
    "Runs seeded histories of faults over the refund and payout code, and fails if one breaks a promise.",
  )
  .option(
    "--histories <count>",
    "how many seeds to run; one in 25 is run again over Shopify",
    whole,
    10_000,
  )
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
  .addOption(
    new Option("--over <provider>", "run all the seeds over this one").choices([
      "stripe",
      "shopify",
    ]),
  )
  .parse()
  .opts<{
    histories: number;
    from: number;
    seed?: number;
    over?: Over;
    without?: GuardName;
    processes: number;
  }>();

const seeds = seed ? [seed] : Array.from({ length: histories }, (_, n) => from + n);

async function passes(over: Over, seeds: number[]): Promise<boolean> {
  const totals = new Map<string, number>();
  const startedMs = performance.now();
  let done = 0;
  const report = ({ tally, story }: Outcome): void => {
    for (const [name, number] of Object.entries(tally))
      totals.set(name, (totals.get(name) ?? 0) + number);
    if (seed) console.log(story.join("\n"));
    if (++done % REPORT_EVERY === 0) console.log(`${done} of ${seeds.length}`);
  };
  const failure = await simulate({ seeds, processes, over, without, onOutcome: report });
  if (failure) {
    const guard = without ? ` --without ${without}` : "";
    const provider = over === "stripe" ? "" : ` --over ${over}`;
    console.error(`Seed ${failure.seed} broke: ${failure.broken.join("; ")}.`);
    console.error(`Replay it: npm run simulate -- --seed ${failure.seed}${provider}${guard}`);
    return false;
  }
  const seconds = Math.round((performance.now() - startedMs) / 1000);
  console.log(
    `Passed: ${count(done, "seed")} in ${count(seconds, "second")}, over ${label(over)}.`,
  );
  console.table(Object.fromEntries(totals));
  return true;
}

// A seed plays the same on either database, but faster on a server.
const cluster = !process.env.TEST_DATABASE_URL && postgresPrograms() ? await startCluster() : null;
if (cluster) process.env.TEST_DATABASE_URL = cluster.url;
process.once("exit", () => cluster?.destroy()).once("SIGINT", () => process.exit(130));

const only = over ?? (without?.startsWith("shopify") ? "shopify" : undefined);
const some =
  only || seed ? [] : seeds.slice(0, Math.ceil(seeds.length / SEEDS_FOR_ONE_OVER_SHOPIFY));
const isKept =
  (await passes(only ?? "stripe", seeds)) && (some.length === 0 || (await passes("shopify", some)));
if (!isKept) process.exitCode = 1;
