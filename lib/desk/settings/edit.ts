import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { type Refusal, type Result, refuse } from "@/lib/domain/result";
import { type Difference, pathWords, settingsDifferences, valueAt, valueWords } from "./diff";
import { currentSettings, resolveSettings, type VersionedSettings } from "./read";
import type { RuleChange, ruleEdit, Settings, settingsEdit } from "./schema";
import { applySettingsPatch, lockSettings } from "./update";

/** Each change saved after `version`, oldest first, including one that was later put back. */
export async function changesSince(
  tx: Tx,
  version: number,
): Promise<(Difference & { author: string })[]> {
  const rows = await tx.settingsVersion.findMany({
    where: { version: { gte: version } },
    orderBy: { version: "asc" },
  });
  const versions = rows.map(resolveSettings);
  return versions.flatMap((after, index) =>
    settingsDifferences(versions[index - 1] ?? after, after).map((difference) => ({
      ...difference,
      author: after.author,
    })),
  );
}

export function touchesRule({ path }: Difference, reason: string): boolean {
  return path[0] === "policy" && path[1] === reason;
}

async function newerChange(
  tx: Tx,
  version: number,
  isEdited: (change: Difference) => boolean,
): Promise<Refusal | null> {
  const clashes = (await changesSince(tx, version)).filter(isEdited);
  if (clashes.length === 0) return null;
  const latest = new Map(
    clashes.map(({ author, path, after }) => [
      path.join(),
      `${author} changed ${pathWords(path)} to ${valueWords(after)}`,
    ]),
  );
  return refuse(
    "conflict",
    "stale_version",
    `Nothing was saved. After you opened this page, ${[...latest.values()].join("; ")}.`,
  );
}

/**
 * Saves a form's patch, unless someone has changed one of the same values since the form was drawn.
 */
export function editSettings(
  desk: Desk,
  staff: StaffActor,
  { version, patch }: z.infer<typeof settingsEdit>,
): Promise<Result<VersionedSettings>> {
  const isEdited = ({ path }: Difference): boolean =>
    valueAt(patch, path) !== undefined ||
    path.some((_key, depth) => valueAt(patch, path.slice(0, depth)) === null);
  return desk.db.$transaction(async (tx) => {
    await lockSettings(tx);
    const touchesPolicy = Object.hasOwn(patch, "policy");
    const clash = await newerChange(tx, version, (change) =>
      change.path[0] === "policy" ? touchesPolicy : isEdited(change),
    );
    return clash ?? applySettingsPatch(desk, tx, staff, patch);
  });
}

function rulesAfter(
  { policy: { rules } }: Settings,
  { reason, rule }: RuleChange,
): Settings["policy"]["rules"] {
  if (rule === null) return rules.filter((kept) => kept.reason !== reason);
  return rules.some((kept) => kept.reason === reason)
    ? rules.map((kept) => (kept.reason === reason ? rule : kept))
    : [...rules, rule];
}

/** Adds, changes or removes one rule. Other people's changes to other rules are kept. */
export function editRule(
  desk: Desk,
  staff: StaffActor,
  edit: z.infer<typeof ruleEdit>,
): Promise<Result<VersionedSettings>> {
  return desk.db.$transaction(async (tx) => {
    await lockSettings(tx);
    const clash = await newerChange(tx, edit.version, (change) => touchesRule(change, edit.reason));
    return (
      clash ??
      applySettingsPatch(desk, tx, staff, {
        policy: { rules: rulesAfter(await currentSettings(tx), edit) },
      })
    );
  });
}
