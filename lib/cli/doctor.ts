import { pendingMigrations } from "@/lib/db/migrate";
import { openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import type { Config } from "@/lib/domain/config";
import { SetupError } from "@/lib/domain/setup-error";
import { count } from "@/lib/domain/words";
import { checkDemo, isLoopback } from "@/lib/operations/install";
import { openDesk } from "@/lib/operations/open-desk";
import { findDesk, placeOf } from "./existing-desk";
import { type Diagnosis, SERVICE_CHECKS } from "./service-checks";

function checkAddress({ HOST, PUBLIC_URL }: Config): Diagnosis {
  const { protocol, hostname } = new URL(PUBLIC_URL);
  if (isLoopback(hostname) && !isLoopback(HOST))
    return {
      state: "warn",
      text: `Links will point to ${PUBLIC_URL}, which only this machine can open: set PUBLIC_URL.`,
    };
  if (protocol === "http:" && !isLoopback(hostname))
    return {
      state: "warn",
      text: `${PUBLIC_URL} sends passwords in the clear: put an HTTPS proxy in front.`,
    };
  return { state: "ok", text: PUBLIC_URL };
}

/** Gives the desk too, if it can be opened as it is. */
async function checkDatabase(config: Config): Promise<Diagnosis & { desk?: Desk }> {
  const place = placeOf(config);
  const found = await findDesk(config);
  if (found === "running") return { state: "ok", text: `A running desk holds ${place}.` };
  if (found === "none" && !config.ADMIN_EMAIL) checkDemo(config);
  if (found === "none")
    return {
      state: "ok",
      text: `No desk is in ${place} yet. A start makes ${config.ADMIN_EMAIL ? "a real one" : "the demo"}.`,
    };
  const pending = await pendingMigrations(found.sql).catch(async (error) => {
    await found.close();
    throw error;
  });
  if (pending.length > 0) {
    await found.close();
    return {
      state: "warn",
      text: `The next start applies ${count(pending.length, "migration")} to ${place}: make a backup first.`,
    };
  }
  const desk = await openDesk(config, { connection: found });
  return {
    state: "ok",
    text: `${desk.demo ? "The demo" : "A real desk"} is in ${place}, and up to date.`,
    desk,
  };
}

/** For the checks that need a desk, when the real one cannot be opened. */
async function standInDesk(config: Config): Promise<Desk> {
  const admin = { ADMIN_EMAIL: "doctor@example.com", ADMIN_PASSWORD: undefined };
  return openDesk({ ...config, ...admin }, { connection: await openThrowaway() });
}

function report(name: string, { state, text }: Diagnosis): void {
  console.log(`${state.padEnd(5)} ${name.padEnd(9)} ${text}`);
  if (state === "FAIL") process.exitCode = 1;
}

export async function doctor(): Promise<void> {
  const config = readConfig({ ...process.env, LOG_LEVEL: "silent" });
  report("Address", checkAddress(config));
  const database = await checkDatabase(config).catch((error): Diagnosis & { desk?: Desk } => {
    if (error instanceof SetupError) return { state: "FAIL", text: error.message };
    throw error;
  });
  report("Database", database);
  const desk = database.desk ?? (await standInDesk(config));
  try {
    for (const [name, check] of Object.entries(SERVICE_CHECKS)) {
      const diagnosis = await check(desk);
      if (diagnosis) report(name, diagnosis);
    }
  } finally {
    await desk.close();
  }
}
