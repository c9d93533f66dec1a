import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { build, type Plugin } from "esbuild";
import { packagePath } from "@/lib/db/package-path";
import { GUARDS, type Guard, type GuardName } from "./guards";
import type { Outcome } from "./history";
import type { Over } from "./run-seeds";

export interface Simulation {
  seeds: number[];
  processes: number;
  over?: Over;
  without?: GuardName;
  onOutcome?(outcome: Outcome): void;
}

/** Few enough for a command line, and for a process's memory to stay small. */
const SEEDS_PER_PROCESS = 1000;

function removing({ file, text, replacement }: Guard): Plugin {
  const path = packagePath(file);
  const source = readFileSync(path, "utf8");
  if (!source.includes(text))
    throw new Error(
      `${file} no longer holds \`${text}\`: update lib/testing/simulation/guards.ts.`,
    );
  const contents = source.replace(text, replacement);
  return {
    name: "remove-guard",
    setup: (bundler) =>
      bundler.onLoad({ filter: /\.ts$/ }, (loaded) =>
        loaded.path === path ? { contents, loader: "ts" } : undefined,
      ),
  };
}

async function runWorker(
  command: string[],
  seeds: number[],
  stop: AbortSignal,
  onOutcome: (outcome: Outcome) => void,
): Promise<void> {
  const child = spawn(process.execPath, [...command, JSON.stringify(seeds)], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  let heard = 0;
  for await (const line of createInterface({ input: child.stdout })) {
    onOutcome(JSON.parse(line));
    if (++heard === seeds.length || stop.aborted) break;
  }
  child.kill();
  child.stdout.destroy();
  await closed;
  if (heard < seeds.length && !stop.aborted)
    throw new Error(`The simulation crashed on seed ${seeds[heard]}.`);
}

/** Shares the seeds among processes. Returns the first history that fails, or null. */
export async function simulate({
  seeds,
  processes,
  over = "stripe",
  without,
  onOutcome,
}: Simulation): Promise<Outcome | null> {
  // Under node_modules, so that the bundle finds its packages.
  const cache = packagePath("node_modules/.cache");
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "simulation-"));
  const script = join(folder, "worker.mjs");
  const stopping = new AbortController();
  const left = [...seeds];
  const share = Math.min(Math.ceil(seeds.length / processes), SEEDS_PER_PROCESS);
  let failure: Outcome | null = null;
  const hear = (outcome: Outcome): void => {
    onOutcome?.(outcome);
    if (outcome.broken.length === 0) return;
    failure ??= outcome;
    stopping.abort();
  };
  const lane = async (): Promise<void> => {
    while (left.length > 0 && !stopping.signal.aborted)
      await runWorker([script, over], left.splice(0, share), stopping.signal, hear);
  };
  try {
    await build({
      entryPoints: [packagePath("lib/testing/simulation/worker.ts")],
      outfile: script,
      bundle: true,
      format: "esm",
      platform: "node",
      packages: "external",
      plugins: without ? [removing(GUARDS[without])] : [],
    });
    await Promise.all(Array.from({ length: processes }, lane));
    return failure;
  } finally {
    stopping.abort();
    rmSync(folder, { recursive: true, force: true });
  }
}
