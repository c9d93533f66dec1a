"use client";

import type { ReactNode } from "react";
import { Form, Submit } from "@/components/ui/forms/form";
import type { Language } from "@/lib/desk/languages";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

export function LanguageForm({
  settings,
  languages,
}: {
  settings: VersionedSettings;
  languages: Language[];
}): ReactNode {
  const { locale: saved } = settings.shop;
  const field: FieldSpec = {
    path: "shop.locale",
    kind: "choice",
    label: "The shop's language",
    hint: "For customers whose own language is not known, or not one of these. All but English are model-translated. Staff's pages stay English.",
    // The API can also save a region, such as "fr-CA".
    options: {
      [saved]: saved,
      ...Object.fromEntries(languages.map(({ locale, name }) => [locale, name])),
    },
  };
  const form = useSettingsForm(settings, [field]);
  return (
    <Form form={form} className="flex max-w-md flex-col gap-3">
      <SettingField form={form} field={field} />
      <Submit form={form} variant="plain">
        Save the language
      </Submit>
    </Form>
  );
}
