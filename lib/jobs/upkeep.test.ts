import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { openEmbedded } from "@/lib/db/embedded";
import { readConfig } from "@/lib/desk/config";
import { must } from "@/lib/domain/result";
import { openDesk } from "@/lib/operations/open-desk";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { addOrder, addStaff } from "@/lib/testing/samples";
import { upkeepWork } from "./upkeep";

function dataDir() {
  const folder = mkdtempSync(join(tmpdir(), "refund-desk-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("the embedded database's files stay bounded, and lose an erased name", async () => {
  const DATA_DIR = dataDir();
  const desk = await openDesk(
    readConfig({ ADMIN_EMAIL: "admin@example.com", LOG_LEVEL: "silent", DATA_DIR }),
  );
  onTestFinished(desk.close);
  const sql = (text) => desk.db.$queryRawUnsafe(text);
  const tidy = async () => {
    for (const sweep of upkeepWork.sweeps) await sweep.run(desk);
  };
  const filesWith = (text) =>
    spawnSync("grep", ["-rlF", text, DATA_DIR]).stdout.toString().split("\n").filter(Boolean);
  const add = (name) => addOrder(desk, { customer: { email: `${name}@example.com`, name } });
  for (const name of ["quillon", "zebulon", "stays"]) await add(name);

  await sql("CREATE TABLE churn AS SELECT repeat('x', 1000) AS text FROM generate_series(1, 9000)");
  for (let round = 0; round < 8; round++) {
    await sql("UPDATE churn SET text = text");
    await sql("SELECT pg_stat_force_next_flush()::text");
    await tidy();
  }
  const [{ megabytes }] = await sql("SELECT (pg_table_size('churn') / 1e6)::int AS megabytes");
  expect(megabytes).toBeLessThan(35);
  expect(readdirSync(join(DATA_DIR, "database/pg_wal")).length).toBeLessThanOrEqual(5);
  await sql("DROP TABLE churn");

  await sql("ANALYZE");
  await sql("CHECKPOINT");
  expect(filesWith("quillon").length).toBeGreaterThan(2);
  must(await eraseCustomer(desk, await addStaff(desk, "admin"), "quillon@example.com"));
  expect(filesWith("quillon")).toEqual([]);

  // As if the desk had died between an erasure's commit and the rewriting.
  await sql(`UPDATE "Customer" SET name = NULL, email = id WHERE name = 'zebulon'`);
  await desk.db.installation.updateMany({ data: { erasuresOnDisk: 1 } });
  await tidy();
  expect(filesWith("zebulon")).toEqual([]);
  expect(filesWith("stays@example.com")).not.toEqual([]);
});

test("a folder of another PGlite version is left alone, with the way to move it", async () => {
  const folder = dataDir();
  mkdirSync(join(folder, "database"));
  writeFileSync(join(folder, "database/PG_VERSION"), "17\n");
  await expect(openEmbedded(folder)).rejects.toThrow(/PostgreSQL 17.*backup.*restore/);
  expect(readdirSync(folder, { recursive: true })).toEqual(["database", "database/PG_VERSION"]);
});
