import { readdirSync, readFileSync } from "node:fs";
import { PGlite } from "@electric-sql/pglite";
import { afterAll, describe, expect, test } from "vitest";
import { connectionTo } from "@/lib/db/embedded";
import { readMigrations } from "@/lib/db/migrate";
import { openServer } from "@/lib/db/server";
import { readConfig } from "@/lib/desk/config";
import { checkBackup } from "@/lib/operations/backup/backup-file";
import { restoreBackup } from "@/lib/operations/backup/restore-backup";
import { openDesk } from "@/lib/operations/open-desk";
import { everyRow } from "../every-row";
import { createDatabase } from "../postgres-cluster";
import { hasServer } from "../test-desk";
import { apiAnswers } from "./answers";
import { surface } from "./surface";

/** For a table that a migration has reshaped: the query that reads its rows as they were. */
const RESHAPED: Record<string, string> = {
  Case: `SELECT t.*, "assigneeId", escalated, "asideUntil", "asideAt", "remindedAt"
    FROM "Task" t JOIN "Case" c ON c.id = t."caseId"`,
};

/** Cases that were joined share a hold, an assignee and a wait, so one that had none may gain it. */
const SHARED = ["assigneeId", "escalated", "asideUntil", "asideAt", "remindedAt"];
const mustKeep = (row) =>
  Object.fromEntries(Object.entries(row).filter(([key, value]) => value || !SHARED.includes(key)));

// A restore drops every table, so these tests keep off the database that the others share.
const embedded = connectionTo(await PGlite.create());
afterAll(() => embedded.close());

const today = new Set(await surface());

describe.each(readdirSync("releases"))("release %s", (release) => {
  const read = (name: string) => readFileSync(`releases/${release}/${name}`, "utf8");
  const path = `releases/${release}/backup.jsonl.gz`;

  /** With `asReleased`, only the release's own migrations run. */
  async function restore(connection, { asReleased }) {
    const summary = await checkBackup(path);
    const released = readMigrations().filter(({ name }) =>
      summary.migrations.some((one) => one.name === name),
    );
    await restoreBackup(connection, {
      path,
      summary,
      now: new Date(),
      replace: true,
      ...(asReleased && { migrations: released }),
    });
  }

  async function expectSameAnswers(connection) {
    const config = readConfig({ LOG_LEVEL: "silent" });
    const desk = await openDesk(config, {
      connection: { ...connection, listen: async () => {}, close: async () => {} },
    });
    expect(await apiAnswers(desk).finally(desk.close)).toMatchObject(
      JSON.parse(read("answers.json")),
    );
  }

  async function expectToOpenWhole(connection) {
    await restore(connection, { asReleased: true });
    const { job: _jobs, ...before } = await everyRow(connection.sql);
    await expectSameAnswers(connection);
    for (const [table, texts] of Object.entries(before)) {
      const source = RESHAPED[table] ?? `TABLE "${table}"`;
      const now = await connection.sql(`SELECT to_jsonb(t)::text AS row FROM (${source}) t`);
      const kept = texts.map((text) => expect.objectContaining(mustKeep(JSON.parse(text))));
      expect(
        now.map(({ row }) => JSON.parse(row)),
        table,
      ).toEqual(expect.arrayContaining(kept));
    }
  }

  test("no route, field, event, command, flag, variable, default or migration is gone", () => {
    const released = read("surface.txt").trim().split(/\r?\n/);
    expect(released.length).toBeGreaterThan(500);
    expect(released.filter((name) => !today.has(name))).toEqual([]);
  });

  test("its backup restores, and the API answers as the release did", async () => {
    await restore(embedded, { asReleased: false });
    await expectSameAnswers(embedded);
  });

  test("its embedded database opens with every row as it was", () => expectToOpenWhole(embedded));

  test.runIf(hasServer)("its PostgreSQL database opens with every row as it was", async () => {
    const server = await openServer(await createDatabase(process.env.TEST_DATABASE_URL));
    await expectToOpenWhole(server).finally(server.close);
  });
});
