import { createWriteStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, expect, onTestFinished, test } from "vitest";
import { connectionTo } from "@/lib/db/embedded";
import { readMigrations } from "@/lib/db/migrate";
import { openServer } from "@/lib/db/server";
import { readConfig } from "@/lib/desk/config";
import { currentSettings } from "@/lib/desk/settings/read";
import { openDesk } from "@/lib/operations/open-desk";
import { everyRow } from "@/lib/testing/every-row";
import { addCustomerHistory, CONNECTED } from "@/lib/testing/lived-in-desk";
import { createDatabase } from "@/lib/testing/postgres-cluster";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { backUpOpenDesk } from "./back-up-open-desk";
import { checkBackup } from "./backup-file";
import { restoreBackup } from "./restore-backup";

const folder = mkdtempSync(join(tmpdir(), "refund-desk-backups-"));
const path = join(folder, "backup");
// A restore drops every table, so these tests keep off the database that the others share.
const embedded = connectionTo(await PGlite.create());
afterAll(async () => {
  await embedded.close();
  rmSync(folder, { recursive: true });
});

const AWKWARD =
  'a "quote", a \\ backslash,\na new line, \u2028, ₹ and 🙂\'); DROP TABLE "Order"; --';

async function backUpSample(database = "embedded") {
  const desk = await testDesk({ ...CONNECTED, database });
  await addCustomerHistory(desk, "first@example.com", AWKWARD);
  await addRefund(desk, await addOrder(desk));
  await desk.db.$executeRaw`UPDATE "Task" SET request = 'null'::jsonb WHERE "closedAt" IS NULL`;
  await desk.db
    .$executeRaw`INSERT INTO "Throttle" SELECT 'key ' || n, n, now() FROM generate_series(1, 1200) n`;
  await pipeline(await backUpOpenDesk(desk, desk.admin), createWriteStream(path));
  return everyRow((text) => desk.db.$queryRawUnsafe(text));
}

async function restore(connection, options = {}) {
  await restoreBackup(connection, {
    path,
    summary: await checkBackup(path),
    now: new Date(),
    ...options,
  });
}

/** As an ordinary user who owns the database, which is what a managed server gives. */
async function emptyServer() {
  const url = new URL(await createDatabase(process.env.TEST_DATABASE_URL));
  const name = url.pathname.slice(1);
  const superuser = await openServer(url.href);
  await superuser
    .sql(`CREATE ROLE ${name} LOGIN PASSWORD 'sample'; ALTER DATABASE ${name} OWNER TO ${name}`)
    .finally(superuser.close);
  Object.assign(url, { username: name, password: "sample" });
  const connection = await openServer(url.href);
  onTestFinished(connection.close);
  return { ...connection, url: url.href };
}

async function expectSameRows(connection, before) {
  const after = await everyRow(connection.sql);
  const added = Object.keys(after).flatMap((table) =>
    after[table].filter((row) => !before[table].includes(row)).map(() => table),
  );
  expect(added.sort()).toEqual(["Alert", "AuditEntry", "SettingsVersion"]);
  for (const table of added)
    after[table] = after[table].filter((row) => before[table].includes(row));
  expect(after).toEqual(before);
  for (const table of ["job", "Attachment", "LedgerEntry", "Mail"])
    expect(before[table], table).not.toEqual([]);
}

test("a restore gives back every row and waiting job, with payouts paused and the guards on", async () => {
  const before = await backUpSample();
  await restore(embedded, { replace: true });
  await expectSameRows(embedded, before);

  const desk = await openDesk(readConfig({ LOG_LEVEL: "silent" }), {
    connection: { ...embedded, close: async () => {} },
  });
  onTestFinished(desk.close);
  expect(await currentSettings(desk.db)).toMatchObject({
    payouts: { paused: true },
    webhooks: { allow_private: true },
  });
  expect(await desk.db.alert.findMany()).toMatchObject([{ href: "/reconciliation" }]);
  expect(await desk.queue.work("webhook", async () => {})).toBeGreaterThan(0);
  const refund = await addRefund(desk, await addOrder(desk));
  expect(await desk.db.order.findUnique({ where: { id: refund.orderId } })).toMatchObject({
    deskMinor: 5000n,
  });
  await expect(embedded.sql(`DELETE FROM "LedgerEntry"`)).rejects.toThrow("append-only");
  await expect(embedded.sql(`DELETE FROM "Customer"`)).rejects.toThrow("foreign key");
});

test.runIf(hasServer)(
  "the embedded database moves to a server with every row, and needs no superuser",
  async () => {
    const before = await backUpSample();
    const server = await emptyServer();
    await restore(server);
    await expectSameRows(server, before);
    await restore(server, { replace: true });
    await expectSameRows(server, before);
  },
);

test.runIf(hasServer)("a server's backup opens in the embedded database", async () => {
  const before = await backUpSample("server");
  await restore(embedded, { replace: true });
  await expectSameRows(embedded, before);
});

test.runIf(hasServer)(
  "a restore destroys neither a running desk nor another program's tables",
  async () => {
    await backUpSample();
    const server = await emptyServer();
    await server.sql("CREATE TABLE invoices (id int)");
    await expect(restore(server, { replace: true })).rejects.toThrow("another program's tables");
    await server.sql("DROP TABLE invoices");
    const desk = await openDesk(readConfig({ DATABASE_URL: server.url, LOG_LEVEL: "silent" }));
    await expect(restore(server, { replace: true }).finally(desk.close)).rejects.toThrow(
      "A desk is running",
    );
  },
);

test("an older backup is migrated, and a newer one is refused", async () => {
  await backUpSample();
  const rename = {
    name: "99999999999999_later",
    checksum: "later",
    sql: `ALTER TABLE "Customer" RENAME name TO "fullName"`,
  };
  await restore(embedded, { replace: true, migrations: [...readMigrations(), rename] });
  expect(
    await embedded.sql(`SELECT "fullName" FROM "Customer" WHERE email = 'first@example.com'`),
  ).toEqual([{ fullName: `Name ${AWKWARD}` }]);
  await expect(
    restore(embedded, { replace: true, migrations: readMigrations().slice(0, -1) }),
  ).rejects.toThrow("newer Refund Desk");
});

test("a desk that is there stays whole, unless it is to be replaced and the whole restore works", async () => {
  await backUpSample();
  await restore(embedded, { replace: true });
  const before = await everyRow(embedded.sql);
  await expect(restore(embedded)).rejects.toThrow("--replace");
  const failing = { name: "99999999999999_later", checksum: "later", sql: "SELECT 1 / 0" };
  await expect(
    restore(embedded, { replace: true, migrations: [...readMigrations(), failing] }),
  ).rejects.toThrow("division by zero");
  expect(await everyRow(embedded.sql)).toEqual(before);
});

test("a file that is cut short, changed or something else is refused whole", async () => {
  await backUpSample();
  const whole = readFileSync(path);
  const lines = gunzipSync(whole).toString().split("\n");
  const spoilt = [
    whole.subarray(0, whole.length >> 1),
    whole.subarray(0, -1),
    whole.map((byte, index) => (index === 500 ? ~byte : byte)),
    gzipSync(`${lines.slice(0, -2).join("\n")}\n`),
    gzipSync(lines.filter((line) => !line.includes('"key 7"')).join("\n")),
    "id,email\n",
    "",
  ];
  for (const bytes of spoilt) {
    writeFileSync(path, bytes);
    await expect(checkBackup(path)).rejects.toThrow(
      "cut short, damaged or not a Refund Desk backup",
    );
  }
  await expect(checkBackup(join(folder, "missing"))).rejects.toThrow("ENOENT");
});
