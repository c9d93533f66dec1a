"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import { EU_COUNTRIES } from "@/lib/domain/countries";
import type { FieldSpec } from "../form/field-spec";
import { SettingField } from "../form/setting-field";
import { useSettingsForm } from "../form/use-settings-form";

const COUNTRIES: FieldSpec = {
  path: "shop.withdrawal_countries",
  kind: "list",
  label: "Countries",
  hint: "Such as DE, FR, GB. With none, only your own rules apply.",
};

const EXEMPT: FieldSpec = {
  path: "shop.withdrawal_exempt_items",
  kind: "list",
  label: "Goods that may be exempt",
  hint: "Made to order, perishable or sealed for hygiene: SKUs or words of their names, with commas. A person decides each.",
};

export function RightsForm({
  settings,
  link,
}: {
  settings: VersionedSettings;
  link: string;
}): ReactNode {
  const form = useSettingsForm(settings, [COUNTRIES, EXEMPT]);
  const addEurope = (): void => {
    const typed = String(form.getValues(COUNTRIES.path)).split(/\s*,\s*/);
    const all = new Set([...typed.filter(Boolean), ...EU_COUNTRIES, "GB"]);
    form.setValue(COUNTRIES.path, [...all].join(", "), { shouldDirty: true });
  };
  return (
    <>
      <Form form={form}>
        <div className="grid gap-x-6 gap-y-4 sm:grid-cols-2">
          <SettingField form={form} field={COUNTRIES} />
          <SettingField form={form} field={EXEMPT} />
        </div>
        <Submit
          form={form}
          variant="plain"
          others={<Button onClick={addEurope}>Add the EU and the UK</Button>}
        >
          Save the countries and goods
        </Submit>
      </Form>
      {settings.shop.withdrawal_countries.length > 0 && (
        <CopyField
          label="Link this from your shop, as “Withdraw from contract here”"
          value={link}
        />
      )}
    </>
  );
}
