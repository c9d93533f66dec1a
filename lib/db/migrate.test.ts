import { expect, onTestFinished, test } from "vitest";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { hasServer } from "@/lib/testing/test-desk";
import { migrate, readMigrations } from "./migrate";
import { openServer } from "./server";
import { openThrowaway } from "./throwaway";

async function migrated() {
  const connection = await openThrowaway();
  onTestFinished(connection.close);
  await migrate(connection);
  return connection;
}

test("a database from a newer version, or with a changed migration, is not opened", async () => {
  const connection = await migrated();
  const [first, ...rest] = readMigrations();
  await expect(migrate(connection, [first])).rejects.toThrow("newer Refund Desk");
  await expect(migrate(connection, [{ ...first, checksum: "changed" }, ...rest])).rejects.toThrow(
    "restore the original file",
  );
});

test("when one migration fails, none is applied", async () => {
  const connection = await migrated();
  const later = [
    { name: "9_good", checksum: "a", sql: "CREATE TABLE half_done (id int)" },
    { name: "9_bad", checksum: "b", sql: "SELECT 1 / 0" },
  ];
  await expect(migrate(connection, [...readMigrations(), ...later])).rejects.toThrow(
    "division by zero",
  );
  expect(await connection.sql("SELECT to_regclass('half_done') AS found")).toEqual([
    { found: null },
  ]);
});

test.runIf(hasServer)("processes that start together apply each migration once", async () => {
  const connection = await openServer(await createDatabase(process.env.TEST_DATABASE_URL));
  onTestFinished(connection.close);
  await Promise.all([migrate(connection), migrate(connection), migrate(connection)]);
  expect(await connection.sql("SELECT id FROM _prisma_migrations")).toHaveLength(
    readMigrations().length,
  );
});
