"use client";

import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

/** `zones` comes from the server, whose list may differ from the browser's. */
export function TimeZoneForm({
  settings,
  zones,
}: {
  settings: VersionedSettings;
  zones: string[];
}): ReactNode {
  const names = [...new Set(["UTC", settings.shop.time_zone, ...zones])];
  const field: FieldSpec = {
    path: "shop.time_zone",
    kind: "choice",
    label: "The shop's time zone",
    hint: "Refund windows, promised days and the ledger's days end at midnight here.",
    options: Object.fromEntries(names.map((name) => [name, name.replaceAll("_", " ")])),
  };
  const form = useSettingsForm(settings, [field]);
  return (
    <Form form={form} className="flex max-w-md flex-col gap-3">
      <SettingField form={form} field={field} />
      <Submit form={form} variant="plain">
        Save the time zone
      </Submit>
    </Form>
  );
}
