import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { freePort } from "./loopback";
import { serverProgram, untilPrinted } from "./programs";

const program = serverProgram("pgbouncer");

/** CI installs it, so there its tests fail rather than skip. */
export const hasPgBouncer = Boolean(program ?? process.env.CI);

/** A real PgBouncer in transaction mode, until the test ends. Returns the address through it. */
export async function startPgBouncer(databaseUrl: string): Promise<string> {
  const url = new URL(databaseUrl);
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-pgbouncer-"));
  chmodSync(folder, 0o755);
  const port = await freePort();
  const settings = [
    "[databases]",
    `* = host=${url.hostname} port=${url.port} user=${url.username}`,
    "[pgbouncer]",
    "listen_addr = 127.0.0.1",
    `listen_port = ${port}`,
    "unix_socket_dir =",
    "auth_type = any",
    "pool_mode = transaction",
    "default_pool_size = 3",
  ];
  const file = join(folder, "pgbouncer.ini");
  writeFileSync(file, settings.join("\n"), { mode: 0o644 });
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? ["-u", "postgres"] : [];
  const child = spawn(program ?? "pgbouncer", [...user, file]);
  const exited = once(child, "exit");
  onTestFinished(async () => {
    child.kill("SIGQUIT");
    await exited;
    rmSync(folder, { recursive: true });
  });
  await untilPrinted(child, "process up");
  url.port = String(port);
  return url.href;
}
