"use client";

import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

const ORIGINS: FieldSpec = {
  path: "widget.origins",
  kind: "origins",
  label: "Origins",
  hint: "One a line. The chat opens on these sites only; www counts as another site.",
};

export function OriginsForm({ settings }: { settings: VersionedSettings }): ReactNode {
  const form = useSettingsForm(settings, [ORIGINS]);
  return (
    <Form form={form}>
      <SettingField form={form} field={ORIGINS} />
      <Submit form={form} variant="plain">
        Save the origins
      </Submit>
    </Form>
  );
}
