"use client";

import { type FieldValues, get, set } from "react-hook-form";
import { saveSettings } from "@/app/(staff)/settings/actions";
import { type DeskForm, useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useToast } from "@/components/ui/toast";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { settingsEdit } from "@/lib/desk/settings/schema";
import { type Draft, toDraft } from "./drafts";
import type { FieldSpec } from "./field-spec";
import { formPatch } from "./form-patch";

/** A form over some of the settings. Its fields are named by their paths. */
export function useSettingsForm(
  settings: VersionedSettings,
  fields: FieldSpec[],
): DeskForm<FieldValues> {
  const toast = useToast();
  const values: FieldValues = {};
  for (const field of fields) set(values, field.path, toDraft(field, get(settings, field.path)));
  return useDeskForm({
    values,
    version: settings.version,
    schema: settingsEdit,
    toInput(typed, { version, shown, complain }) {
      const edited = fields
        .map(({ path }) => [path, get(typed, path) as Draft] as const)
        .filter(([path, draft]) => JSON.stringify(draft) !== JSON.stringify(get(shown, path)));
      const patch = formPatch(settings, fields, Object.fromEntries(edited));
      if (patch.ok) return { version, patch: patch.value };
      for (const [path, message] of Object.entries(patch.errors)) complain(path, message);
    },
    action: saveSettings,
    onSaved: ({ version }) =>
      toast({ text: version === settings.version ? "Nothing had changed." : "Saved." }),
  });
}
