import { type Checked, checkFields, type FieldErrors } from "@/components/ui/forms/field-errors";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { nestedAt, patchBetween } from "@/lib/desk/settings/diff";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import { type Settings, settingsSchema } from "@/lib/desk/settings/schema";
import { ok } from "@/lib/domain/result";
import { type Draft, readDraft } from "./drafts";
import type { FieldSpec } from "./field-spec";

/** The fields that were touched, by path. */
export type Drafts = Record<string, Draft>;

/**
 * The merge patch that a form's drafts come to. It holds only what differs, so it cannot undo
 * another person's change elsewhere.
 */
export function formPatch(
  saved: Settings,
  fields: FieldSpec[],
  drafts: Drafts,
): Checked<Record<string, unknown>> {
  const errors: FieldErrors = {};
  let edited: unknown = saved;
  for (const field of fields.filter(({ path }) => path in drafts)) {
    const value = readDraft(field, drafts[field.path] as Draft);
    const path = field.path.split(".");
    if (value.ok)
      edited = mergePatch(mergePatch(edited, nestedAt(path, null)), nestedAt(path, value.value));
    else errors[field.path] = value.message;
  }
  const paths = fields.map(({ path }) => path);
  // The inner merge drops the nulls, which here mean "not set" and must not remove a default's key.
  const checked = checkFields(
    settingsSchema.loose(),
    mergePatch(DEFAULT_SETTINGS, mergePatch({}, edited)),
    paths,
  );
  if (!checked.ok || Object.keys(errors).length > 0)
    return { ok: false, errors: { ...(!checked.ok && checked.errors), ...errors } };
  return ok(patchBetween(saved, edited) as Record<string, unknown>);
}
