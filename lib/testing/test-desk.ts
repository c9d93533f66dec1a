import { onTestFinished } from "vitest";
import { staffActor } from "@/lib/access/staff-actor";
import { openThrowaway } from "@/lib/db/throwaway";
import { readConfig } from "@/lib/desk/config";
import type { Desk } from "@/lib/desk/desk";
import { updateSettings } from "@/lib/desk/settings/update";
import type { StaffActor } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { openDesk } from "@/lib/operations/open-desk";
import { type FakeClock, fakeClock } from "./fake-clock";
import { migratedDatabase } from "./migrated";
import { addStaff } from "./samples";

export interface TestDesk extends Desk {
  clock: FakeClock;
  admin: StaffActor;
  manager: StaffActor;
  support: StaffActor;
}

export interface TestDeskOptions {
  /**
   * `server` for races, which the embedded database cannot show. Guard such tests with `hasServer`.
   */
  database?: "embedded" | "server";
  env?: Record<string, string | undefined>;
  /** A merge patch. */
  settings?: object;
}

export const hasServer = Boolean(process.env.TEST_DATABASE_URL);

/**
 * A real, empty desk with a fake clock and one person in each role. No worker runs. It closes when
 * the test ends.
 */
export async function testDesk({
  database = "embedded",
  env,
  settings,
}: TestDeskOptions = {}): Promise<TestDesk> {
  const DATABASE_URL = database === "server" ? await migratedDatabase() : undefined;
  const config = readConfig({
    ADMIN_EMAIL: "admin@example.com",
    LOG_LEVEL: process.env.LOG_LEVEL ?? "silent",
    DATABASE_URL,
    ...env,
  });
  const clock = fakeClock();
  const desk = await openDesk(config, {
    clock,
    connection: config.DATABASE_URL ? undefined : await openThrowaway(),
  });
  onTestFinished(desk.close);
  const installed = await desk.db.staff.findFirst();
  const admin = installed ? staffActor(installed) : await addStaff(desk, "admin");
  if (settings) must(await updateSettings(desk, admin, settings));
  return {
    ...desk,
    clock,
    admin,
    manager: await addStaff(desk, "manager"),
    support: await addStaff(desk, "support"),
  };
}
