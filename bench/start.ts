import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { packagePath } from "@/lib/db/package-path";
import { freePort } from "@/lib/testing/loopback";
import { type Benchmark, percentile, timeMs } from "./benchmark";

const STARTS = 5;

async function startMs(DATA_DIR: string): Promise<number> {
  const PORT = String(await freePort());
  const env = {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    NODE_ENV: "production",
    DATA_DIR,
    PORT,
  } as const;
  const npm = spawn("npm", ["start"], { cwd: packagePath("."), env, stdio: "ignore" });
  const exited = once(npm, "exit");
  const tookMs = await timeMs(async () => {
    for (;;) {
      const page = await fetch(`http://127.0.0.1:${PORT}/`).catch(() => null);
      if (page?.ok) return page.text();
      if (npm.exitCode !== null) throw new Error("npm start failed.");
      await sleep(25);
    }
  });
  npm.kill();
  await exited;
  return tookMs;
}

/** From typing `npm start` to the demo's whole first page, with the build and the data in place. */
export const secondStart: Benchmark = async () => {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-bench-"));
  const firstMs = await startMs(folder);
  const timesMs: number[] = [];
  while (timesMs.length < STARTS) timesMs.push(await startMs(folder));
  rmSync(folder, { recursive: true });
  const seconds = percentile(timesMs, 50) / 1000;
  return [
    {
      measure: "First start after the build, filling the demo",
      value: `${(firstMs / 1000).toFixed(1)} s`,
    },
    {
      measure: `Second start, median of ${STARTS}`,
      value: `${seconds.toFixed(2)} s`,
      target: { text: "under 3 s", met: seconds < 3 },
    },
  ];
};
