"use client";

import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldSpec } from "./field-spec";
import { SettingField } from "./setting-field";
import { useSettingsForm } from "./use-settings-form";

interface OneSettingProps {
  settings: VersionedSettings;
  field: FieldSpec;
  /** The button's words. */
  save: string;
}

export function OneSetting({ settings, field, save }: OneSettingProps): ReactNode {
  const form = useSettingsForm(settings, [field]);
  return (
    <Form form={form} className="flex max-w-md flex-col gap-3">
      <SettingField form={form} field={field} />
      <Submit form={form} variant="plain">
        {save}
      </Submit>
    </Form>
  );
}
