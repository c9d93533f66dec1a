import { audit } from "@/lib/db/audit";
import { fingerprint } from "@/lib/db/fingerprint";
import type { Prisma, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { type Actor, hasRole, needsRole } from "@/lib/domain/actor";
import { isTooDeep, MAX_JSON_DEPTH, unstorableAt } from "@/lib/domain/input/json-shape";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { DEFAULT_SETTINGS } from "./defaults";
import { isRecord, mergePatch } from "./merge-patch";
import { latestVersion, resolveSettings, type VersionedSettings } from "./read";
import { ADMIN_SECTIONS, type Settings, settingsSchema } from "./schema";
import { MASK, masked, unmasked } from "./secrets";

/** The patch's keys with their parsed values, so that " usd" is stored as "USD". */
function asParsed(overrides: unknown, parsed: unknown): unknown {
  if (!isRecord(overrides) || !isRecord(parsed)) return parsed;
  return Object.fromEntries(
    Object.entries(overrides).map(([key, value]) => [key, asParsed(value, parsed[key])]),
  );
}

/** Nobody else can save a version until `tx` ends. */
export async function lockSettings(tx: Tx): Promise<void> {
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('refund-desk settings'))`;
}

/** `updateSettings`, inside a transaction that the caller holds. */
export async function applySettingsPatch(
  desk: Desk,
  tx: Tx,
  actor: Actor,
  patch: unknown,
): Promise<Result<VersionedSettings>> {
  if (actor.kind === "staff" && !hasRole(actor, "manager")) return needsRole("manager");
  if (!isRecord(patch))
    return refuse("invalid", "invalid_input", "The settings patch must be a JSON object.");
  if (isTooDeep(patch))
    return refuse("invalid", "invalid_input", `The patch nests over ${MAX_JSON_DEPTH} deep.`);
  await lockSettings(tx);
  const latest = await latestVersion(tx);
  const before = resolveSettings(latest);
  // What GET answers can be sent back as it is.
  const { version: _version, author: _author, ...changes } = patch;
  const overrides = mergePatch(latest.overrides, changes);
  const parsed = parse(settingsSchema, mergePatch(DEFAULT_SETTINGS, overrides));
  if (!parsed.ok) return parsed;
  const broken = unstorableAt(parsed.value)?.join(".");
  if (broken)
    return refuse("invalid", "invalid_input", `${broken}: holds a NUL or half a character`);
  const after = unmasked(parsed.value, before);
  if (after.lost.length > 0) {
    return refuse(
      "invalid",
      "invalid_input",
      `${after.lost[0]}: to change it, type its secret again in place of ${MASK}.`,
    );
  }
  const answer = (settings: VersionedSettings): Result<VersionedSettings> =>
    ok(actor.kind === "staff" ? masked(settings) : settings);

  const sections = (Object.keys(after.value) as (keyof Settings)[]).filter(
    (key) => fingerprint(after.value[key]) !== fingerprint(before[key]),
  );
  if (
    actor.kind === "staff" &&
    !hasRole(actor, "admin") &&
    sections.some((key) => ADMIN_SECTIONS.includes(key))
  )
    return needsRole("admin");
  if (sections.length === 0) return answer(before);

  const at = desk.clock.now();
  const saved = await tx.settingsVersion.create({
    data: {
      version: latest.version + 1,
      overrides: asParsed(overrides, after.value) as Prisma.InputJsonObject,
      author: actor.kind === "staff" ? actor.email : actor.name,
      createdAt: at,
    },
  });
  await audit(tx, {
    at,
    actor,
    action: "settings.changed",
    subjectId: `settings_${saved.version}`,
    detail: { sections },
  });
  return answer(resolveSettings(saved));
}

/**
 * Applies a JSON merge patch, where null restores a default, and saves the result as a new version.
 */
export function updateSettings(
  desk: Desk,
  actor: Actor,
  patch: unknown,
): Promise<Result<VersionedSettings>> {
  return desk.db.$transaction((tx) => applySettingsPatch(desk, tx, actor, patch));
}
