import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { describe, expect, onTestFinished, test } from "vitest";
import { openServer } from "@/lib/db/server";
import { readConfig } from "@/lib/desk/config";
import { openDesk } from "@/lib/operations/open-desk";
import { loopbackCertificate } from "@/lib/testing/certificate";
import { createDatabase, startCluster } from "@/lib/testing/postgres-cluster";
import { addOrder } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";

async function run(url, ...statements) {
  const client = new pg.Client(url);
  await client.connect();
  for (const statement of statements) await client.query(statement);
  await client.end();
}

async function open(DATABASE_URL) {
  const env = { ADMIN_EMAIL: "admin@example.com", LOG_LEVEL: "silent", DATABASE_URL };
  const desk = await openDesk(readConfig(env));
  onTestFinished(desk.close);
  return desk;
}

describe.runIf(hasServer)("a managed PostgreSQL", () => {
  const fresh = () => createDatabase(process.env.TEST_DATABASE_URL);

  test("is refused with the cause if it is another program's, or names a schema", async () => {
    const [tables, history] = [await fresh(), await fresh()];
    await expect(open(`${tables}?schema=desk`)).rejects.toThrow("remove ?schema=");
    await run(tables, "CREATE TABLE users (id int)");
    await expect(open(tables)).rejects.toThrow("another program's tables (users)");
    await run(
      history,
      "CREATE TABLE _prisma_migrations AS SELECT '1_init' AS migration_name, 'a' AS checksum",
    );
    await expect(open(history)).rejects.toThrow("belongs to another program");
  });

  test("works once the grants that the start names are made, in any date style", async () => {
    const owner = await fresh();
    const url = new URL(owner);
    const name = url.pathname.slice(1);
    await run(
      owner,
      `CREATE ROLE ${name} LOGIN PASSWORD 'sample'`,
      `ALTER DATABASE ${name} SET DateStyle = 'SQL, DMY'`,
    );
    Object.assign(url, { username: name, password: "sample" });
    const { message } = await open(url.href).catch((fault) => fault);
    await run(owner, /GRANT.*/.exec(message)[0]);
    const desk = await open(url.href);
    const order = await addOrder(desk, { placed_at: "2026-02-03T10:00:00Z" });
    expect(order.placedAt).toEqual(new Date("2026-02-03T10:00:00Z"));
  });

  test("with its own certificate says how to trust it, and then opens", async () => {
    const cluster = await startCluster();
    onTestFinished(cluster.destroy);
    const { key, cert } = loopbackCertificate();
    await run(
      cluster.url,
      ...Object.entries({ "server.key": key, "server.crt": cert }).map(
        // Written by the server, which must own its key.
        ([file, text]) =>
          `COPY (SELECT unnest(string_to_array('${text}', E'\\n'))) TO PROGRAM 'umask 77; cat >${file}'`,
      ),
      "ALTER SYSTEM SET ssl = on",
    );
    cluster.stop();
    cluster.start();
    const folder = mkdtempSync(join(tmpdir(), "refund-desk-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const root = join(folder, "root.crt");
    const at = (query) => openServer(`${cluster.url}?${query}`);
    for (const query of ["sslmode=require", "sslrootcert=system"])
      await expect(at(query)).rejects.toThrow("certificate is not trusted here");
    await expect(at(`sslrootcert=${root}`)).rejects.toThrow("check the files in sslrootcert");
    writeFileSync(root, cert);
    for (const query of [`sslmode=require&sslrootcert=${root}`, "sslmode=no-verify"]) {
      const { sql, close } = await at(query);
      const rows = await sql("SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()");
      await close();
      expect(rows).toEqual([{ ssl: true }]);
    }
  });
});
