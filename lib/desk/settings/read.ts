import type { SettingsVersion, Tx } from "@/lib/db/types";
import { type Prices, toNano } from "@/lib/domain/cost";
import { DEFAULT_SETTINGS } from "./defaults";
import { mergePatch } from "./merge-patch";
import type { Settings } from "./schema";
import { masked } from "./secrets";

export interface VersionedSettings extends Settings {
  version: number;
  /** Who saved this version. */
  author: string;
}

/** Stored overrides were checked when they were saved, so they always open. */
export function resolveSettings({
  version,
  author,
  overrides,
}: Pick<SettingsVersion, "version" | "author" | "overrides">): VersionedSettings {
  return { ...(mergePatch(DEFAULT_SETTINGS, overrides) as Settings), version, author };
}

export async function latestVersion(tx: Tx): Promise<SettingsVersion> {
  const [latest] = await tx.$queryRaw<
    SettingsVersion[]
  >`SELECT * FROM "SettingsVersion" ORDER BY version DESC LIMIT 1`;
  if (!latest) throw new Error("The desk has no settings: it was never installed.");
  return latest;
}

export async function currentSettings(tx: Tx): Promise<VersionedSettings> {
  return resolveSettings(await latestVersion(tx));
}

/** For an answer or a page's props: passwords and keys are masked. */
export async function shownSettings(tx: Tx): Promise<VersionedSettings> {
  return masked(await currentSettings(tx));
}

export async function settingsAt(tx: Tx, version: number): Promise<VersionedSettings> {
  return resolveSettings(await tx.settingsVersion.findUniqueOrThrow({ where: { version } }));
}

/** Null until both prices are set: a model with no price is never called. */
export function pricesOf({ model }: Settings): Prices | null {
  if (model.input_per_million === null || model.output_per_million === null) return null;
  return {
    inputNano: toNano(model.input_per_million),
    cachedInputNano: toNano(model.cached_input_per_million ?? model.input_per_million),
    outputNano: toNano(model.output_per_million),
  };
}
