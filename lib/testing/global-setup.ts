import { postgresPrograms, startCluster } from "./postgres-cluster";

/** Starts the server that race tests share, unless TEST_DATABASE_URL names one. */
export default async function setUp(): Promise<(() => void) | undefined> {
  if (process.env.TEST_DATABASE_URL) return;
  if (!postgresPrograms()) {
    if (process.env.CI)
      throw new Error(
        "CI must run the tests that need a PostgreSQL server, and none is installed.",
      );
    console.warn(
      "No PostgreSQL server is installed, so the tests of races and of several processes are SKIPPED.",
    );
    return;
  }
  const cluster = await startCluster();
  process.env.TEST_DATABASE_URL = cluster.url;
  return cluster.destroy;
}
