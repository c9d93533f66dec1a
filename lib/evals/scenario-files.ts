import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { SetupError } from "@/lib/domain/setup-error";
import { parseScenario, type Scenario } from "./scenario";

export const SHIPPED_SCENARIOS = "lib/evals/scenarios";

const MAX_FILE_BYTES = 20_000_000;

export function readJsonFile(path: string): unknown {
  const found = statSync(path, { throwIfNoEntry: false });
  if (!found?.isFile()) throw new SetupError(`There is no file at ${path}.`);
  if (found.size > MAX_FILE_BYTES)
    throw new SetupError(`${path} is over the limit of ${MAX_FILE_BYTES / 1_000_000} MB.`);
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(path)));
  } catch (error) {
    throw new SetupError(`${path} cannot be read as JSON: ${(error as Error).message}`);
  }
}

function filesAt(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).filter((name) =>
    name.endsWith(".json"),
  );
  return names.sort().map((name) => join(path, name));
}

/**
 * Checks every scenario before any is run. A file holds one scenario or a list; a folder is
 * searched for `.json` files.
 */
export function readScenarios(paths: string[]): Scenario[] {
  const byName = new Map<string, Scenario>();
  for (const file of new Set(paths.flatMap(filesAt))) {
    for (const [index, written] of [readJsonFile(file)].flat().entries()) {
      const scenario = parseScenario(written);
      const place = `${file}, scenario ${index + 1}`;
      if (!scenario.ok) throw new SetupError(`${place}: ${scenario.message}`);
      if (byName.has(scenario.value.name))
        throw new SetupError(`${place}: another scenario is named "${scenario.value.name}".`);
      byName.set(scenario.value.name, scenario.value);
    }
  }
  if (byName.size === 0) throw new SetupError(`There is no scenario in ${paths.join(", ")}.`);
  return [...byName.values()];
}
