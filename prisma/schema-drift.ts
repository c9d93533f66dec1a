import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { bindMigrationAwareSqlAdapterFactory } from "@prisma/driver-adapter-utils";
import * as bindings from "@prisma/schema-engine-wasm/schema_engine_bg";
import { PrismaPGlite } from "pglite-prisma-adapter";
import { readMigrations } from "@/lib/db/migrate";
import { packagePath } from "@/lib/db/package-path";

type EngineModule = typeof import("@prisma/schema-engine-wasm") & {
  __wbg_set_wasm(exports: unknown): void;
};

// Prisma's native schema engine is a download; the WebAssembly one comes from the registry.
function loadEngine(): EngineModule {
  const engine = bindings as unknown as EngineModule;
  const folder = dirname(createRequire(import.meta.url).resolve("@prisma/schema-engine-wasm"));
  const wasm = new WebAssembly.Module(readFileSync(join(folder, "schema_engine_bg.wasm")));
  const { exports } = new WebAssembly.Instance(wasm, {
    "./schema_engine_bg.js": bindings as WebAssembly.ModuleImports,
  });
  engine.__wbg_set_wasm(exports);
  (exports.__wbindgen_start as () => void)();
  return engine;
}

/** The SQL that takes a fully migrated database to prisma/schema. Empty when they agree. */
export async function schemaDrift(): Promise<string> {
  const folder = packagePath("prisma/schema");
  const files = readdirSync(folder).map((path) => ({
    path,
    content: readFileSync(join(folder, path), "utf8"),
  }));
  const database = await PGlite.create();
  try {
    for (const migration of readMigrations()) await database.exec(migration.sql);
    const engine = await loadEngine().SchemaEngine.new(
      { datamodels: files.map(({ path, content }) => [path, content]) },
      () => {},
      bindMigrationAwareSqlAdapterFactory(new PrismaPGlite(database)),
    );
    const { exitCode, stdout } = await engine.diff({
      from: { tag: "schemaDatasource", files, configDir: folder },
      to: { tag: "schemaDatamodel", files },
      script: true,
      exitCode: true,
      filters: { externalTables: [], externalEnums: [] },
    });
    return exitCode === 0 ? "" : (stdout ?? "");
  } finally {
    await database.close();
  }
}
