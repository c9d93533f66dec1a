import { defineConfig } from "vitest/config";

/** A module's stand-in works only if no other file has loaded the real one first. */
const WITH_MOCKED_MODULES = [
  "lib/web/callers.test.ts",
  "lib/jobs/health.test.ts",
  "app/*/chat/actions.test.ts",
];

const shared = { maxWorkers: 2, testTimeout: 120_000, hookTimeout: 120_000 };
const resolve = { alias: { "@": import.meta.dirname } };

export default defineConfig({
  resolve,
  test: {
    globalSetup: "lib/testing/global-setup.ts",
    projects: [
      {
        resolve,
        test: {
          ...shared,
          name: "shared",
          include: ["{lib,app,components,prisma}/**/*.test.{ts,tsx}"],
          exclude: WITH_MOCKED_MODULES,
          // Files share a worker's modules, and with them its embedded database, which is slow to
          // create.
          isolate: false,
        },
      },
      { resolve, test: { ...shared, name: "apart", include: WITH_MOCKED_MODULES } },
    ],
  },
});
