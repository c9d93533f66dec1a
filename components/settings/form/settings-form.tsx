"use client";

import type { ReactNode } from "react";
import { type FieldValues, get } from "react-hook-form";
import { Button } from "@/components/ui/button";
import { Form, Submit } from "@/components/ui/forms/form";
import type { DeskForm } from "@/components/ui/forms/use-desk-form";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldGroup } from "./field-spec";
import { SettingField } from "./setting-field";
import { useSettingsForm } from "./use-settings-form";

function Group({ form, group }: { form: DeskForm<FieldValues>; group: FieldGroup }): ReactNode {
  const { title, description, shortcut, folded, fields } = group;
  const controls = (
    <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2 lg:grid-cols-3">
      {fields.map((field) => (
        <SettingField key={field.path} form={form} field={field} />
      ))}
    </div>
  );
  if (folded) {
    const hasError = fields.some(({ path }) => get(form.formState.errors, path));
    return (
      <details
        ref={(details) => void (details && hasError && details.setAttribute("open", ""))}
        className="rounded-lg border bg-surface px-4 py-3"
      >
        <summary className="cursor-pointer font-semibold">{title}</summary>
        <p className="mt-1 mb-3 text-muted">{description}</p>
        {controls}
      </details>
    );
  }
  const fillIn = (): void => {
    for (const [path, draft] of Object.entries(shortcut?.drafts ?? {}))
      form.setValue(path, draft, { shouldDirty: true });
  };
  const button = shortcut && (
    <Button size="small" onClick={fillIn}>
      {shortcut.label}
    </Button>
  );
  return (
    <Card title={title} description={description} actions={button}>
      {controls}
    </Card>
  );
}

interface SettingsFormProps {
  settings: VersionedSettings;
  groups: FieldGroup[];
  /** About the saved settings. It stays in view beside the button that saved them. */
  warning?: string | null;
}

export function SettingsForm({ settings, groups, warning }: SettingsFormProps): ReactNode {
  const form = useSettingsForm(
    settings,
    groups.flatMap((group) => group.fields),
  );
  const state = (
    <>
      <p className="min-w-0 flex-1 text-muted text-xs">
        {form.unsaved
          ? "You have unsaved changes."
          : `Version ${settings.version}, saved by ${settings.author}`}
      </p>
      {form.unsaved && <Button onClick={form.discard}>Discard</Button>}
    </>
  );
  return (
    <Form form={form} className="flex flex-col gap-4 **:scroll-mb-40">
      {groups.map((group) => (
        <Group key={group.title} form={form} group={group} />
      ))}
      <div className="sticky bottom-0 flex flex-col gap-2 border-t bg-page py-3">
        <Notice tone="warn">{warning}</Notice>
        <Submit form={form} others={state}>
          Save changes
        </Submit>
      </div>
    </Form>
  );
}
