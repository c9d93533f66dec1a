import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { freePort } from "./loopback";

export interface Cluster {
  /** Of the `postgres` database. */
  url: string;
  start(): void;
  /** Without warning to its clients, as a crash would. */
  stop(): void;
  destroy(): void;
}

export function postgresPrograms(): string | undefined {
  const debian = "/usr/lib/postgresql";
  const packaged = existsSync(debian)
    ? readdirSync(debian).map((version) => join(debian, version, "bin"))
    : [];
  return [...(process.env.PATH ?? "").split(delimiter), ...packaged].find(
    (folder) => existsSync(join(folder, "initdb")) && existsSync(join(folder, "postgres")),
  );
}

/**
 * A throwaway PostgreSQL server on loopback. Benchmarks ask for `durable`, which syncs to disk as a
 * real one does.
 */
export async function startCluster({ durable = false } = {}): Promise<Cluster> {
  const programs = postgresPrograms();
  if (!programs) throw new Error("No PostgreSQL server is installed: put initdb on PATH.");
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-pg-"));
  const asRoot = process.getuid?.() === 0;
  if (asRoot) chmodSync(folder, 0o777);
  const run = (program: string, ...args: string[]): void => {
    const command = [join(programs, program), "-D", join(folder, "data"), ...args];
    // PostgreSQL refuses to run as root.
    const [file = "", ...rest] = asRoot ? ["runuser", "-u", "postgres", "--", ...command] : command;
    execFileSync(file, rest, { cwd: folder, stdio: "ignore" });
  };
  const port = await freePort();
  const options = `-p ${port} -c listen_addresses=127.0.0.1 -k ${folder} -c max_connections=300 -c fsync=${durable ? "on" : "off"}`;
  let running = false;
  const cluster: Cluster = {
    url: `postgresql://postgres@127.0.0.1:${port}/postgres`,
    start() {
      run("pg_ctl", "-w", "-l", join(folder, "log"), "-o", options, "start");
      running = true;
    },
    stop() {
      run("pg_ctl", "-w", "-m", "immediate", "stop");
      running = false;
    },
    destroy() {
      if (running) cluster.stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
  run("initdb", "-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync");
  cluster.start();
  return cluster;
}

/** Makes a database on the server, empty or a copy of `template`, and returns its address. */
export async function createDatabase(serverUrl: string, template = "template1"): Promise<string> {
  const name = `desk_${randomBytes(6).toString("hex")}`;
  const client = new pg.Client(serverUrl);
  await client.connect();
  await client.query(`CREATE DATABASE ${name} TEMPLATE ${template}`).finally(() => client.end());
  return new URL(name, serverUrl).href;
}
