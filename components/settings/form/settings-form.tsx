"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { saveSettingsForm } from "@/app/(staff)/settings/actions";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Form } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { valueAt } from "@/lib/desk/settings/diff";
import { mergePatch } from "@/lib/desk/settings/merge-patch";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { type Draft, toDraft } from "./drafts";
import { type FieldErrors, focusFirstError } from "./field-errors";
import type { FieldGroup, FieldSpec } from "./field-spec";
import { type Drafts, formPatch } from "./form-patch";
import { SettingField } from "./setting-field";

function draftOf(settings: unknown, field: FieldSpec): Draft {
  return toDraft(field, valueAt(settings, field.path.split(".")));
}

export function SettingsForm({
  settings,
  groups,
}: {
  settings: VersionedSettings;
  groups: FieldGroup[];
}): ReactNode {
  const [saved, setSaved] = useState(settings);
  const [drafts, setDrafts] = useState<Drafts>({});
  const [errors, setErrors] = useState<FieldErrors>({});
  const [problem, setProblem] = useState<string | null>(null);
  const save = useAction(saveSettingsForm);
  const [router, toast] = [useRouter(), useToast()];
  const fields = groups.flatMap((group) => group.fields);
  const unsaved = Object.keys(drafts).length > 0;

  const edit = (changed: Drafts): void => {
    setDrafts({ ...drafts, ...changed });
    setErrors(Object.fromEntries(Object.entries(errors).filter(([path]) => !(path in changed))));
  };
  const startFrom = (base: VersionedSettings, kept: Drafts = {}): void => {
    setSaved(base);
    setDrafts(kept);
    setErrors({});
    setProblem(null);
  };
  const catchUp = async (patch: object, message: string): Promise<void> => {
    const latest = await fetchJson<VersionedSettings>("/api/v1/settings").catch(() => null);
    if (!latest) return setProblem(`${message} Reload the page to see it.`);
    const wanted = mergePatch(latest, patch);
    startFrom(
      latest,
      Object.fromEntries(
        fields
          .filter(({ path }) => path in drafts)
          .map((field) => [field.path, draftOf(wanted, field)]),
      ),
    );
    setProblem(`${message} Save again to replace that with yours, or discard yours.`);
  };
  const submit = async (form: HTMLFormElement): Promise<void> => {
    const patch = formPatch(saved, fields, drafts);
    if (!patch.ok) {
      setErrors(patch.errors);
      setProblem("Nothing was saved. Correct the marked fields.");
      return focusFirstError(form);
    }
    const result = await save.run({ version: saved.version, patch: patch.value });
    if (!result.ok)
      return result.code === "stale_version"
        ? catchUp(patch.value, result.message)
        : setProblem(result.message);
    toast({
      text:
        result.value.version === saved.version
          ? "Nothing had changed."
          : `Saved. The settings are at version ${result.value.version}.`,
    });
    startFrom(result.value);
    router.refresh();
  };

  return (
    <Form className="flex flex-col gap-4 **:scroll-mb-40" onSubmit={(_field, form) => submit(form)}>
      {groups.map(({ title, description, shortcut, fields: own }) => (
        <Card
          key={title}
          title={title}
          description={description}
          actions={
            shortcut && (
              <Button size="small" onClick={() => edit(shortcut.drafts)}>
                {shortcut.label}
              </Button>
            )
          }
        >
          <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2 lg:grid-cols-3">
            {own.map((field) => (
              <SettingField
                key={field.path}
                field={field}
                draft={drafts[field.path] ?? draftOf(saved, field)}
                error={errors[field.path]}
                onChange={(draft) => edit({ [field.path]: draft })}
              />
            ))}
          </div>
        </Card>
      ))}
      <div className="sticky bottom-0 flex flex-col gap-2 border-t bg-page py-3">
        <Notice tone="bad">{problem}</Notice>
        <div className="flex items-center justify-end gap-2">
          <p className="min-w-0 flex-1 text-muted text-xs">
            {unsaved
              ? "You have unsaved changes."
              : `Version ${saved.version}, saved by ${saved.author}`}
          </p>
          {unsaved && <Button onClick={() => startFrom(saved)}>Discard</Button>}
          <Button type="submit" variant="primary" disabled={save.pending}>
            Save changes
          </Button>
        </div>
      </div>
    </Form>
  );
}
