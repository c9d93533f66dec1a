"use client";

import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/forms/form";
import { Card } from "@/components/ui/page";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

const FIELDS: FieldSpec[] = [
  {
    path: "webhooks.url",
    kind: "text",
    label: "Address",
    empty: "https://shop.example.com/refund-events",
    hint: "Events hold customers' email addresses, so use HTTPS. Leave it empty to send none. A saved password shows as ****.",
  },
  {
    path: "webhooks.allow_private",
    kind: "switch",
    label: "Allow a private address",
    hint: "Only for a system on this machine or inside your own network.",
  },
];

export function AddressForm({ settings }: { settings: VersionedSettings }): ReactNode {
  const form = useSettingsForm(settings, FIELDS);
  return (
    <Card title="Where events go">
      <Form form={form}>
        {FIELDS.map((field) => (
          <SettingField key={field.path} form={form} field={field} />
        ))}
        <Submit form={form}>Save</Submit>
      </Form>
    </Card>
  );
}
