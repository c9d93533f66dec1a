import { spawn } from "node:child_process";
import { once } from "node:events";
import { chmodSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serverProgram, untilPrinted } from "./programs";

const program = serverProgram("nginx");

/** CI installs it, so there its tests fail rather than skip. */
export const hasNginx = Boolean(program ?? process.env.CI);

/** A real nginx on loopback, with a bare `proxy_pass`. Returns the function that stops it. */
export async function startNginx(port: number, target: string): Promise<() => Promise<void>> {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-nginx-"));
  chmodSync(folder, 0o755);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (use) => `${use}_temp_path ${use};`,
  );
  writeFileSync(
    join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; error_log stderr notice; events {}
    http { access_log off; ${folders.join(" ")}
      server { listen 127.0.0.1:${port}; location / { proxy_pass ${target}; } } }`,
  );
  const child = spawn(program ?? "nginx", ["-p", folder, "-c", "nginx.conf"]);
  const exited = once(child, "exit");
  await untilPrinted(child, "start worker process");
  return async () => {
    child.kill();
    await exited;
    rmSync(folder, { recursive: true });
  };
}
