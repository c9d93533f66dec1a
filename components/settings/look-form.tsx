"use client";

import type { ReactNode } from "react";
import { BRANDED, brandStyle } from "@/components/chat/brand";
import { Input } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import type { VersionedSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { brandOf } from "@/lib/support/widget/brand";
import type { FieldSpec } from "./form/field-spec";
import { useSettingsForm } from "./form/use-settings-form";

const FIELDS: FieldSpec[] = [
  { path: "shop.name", kind: "text", label: "Shop name" },
  { path: "shop.colour", kind: "text", label: "Colour" },
];

export function LookForm({ settings }: { settings: VersionedSettings }): ReactNode {
  const form = useSettingsForm(settings, FIELDS);
  const { name, colour } = form.watch("shop") as Settings["shop"];
  return (
    <div className="grid items-start gap-4 md:grid-cols-2">
      <Form form={form}>
        <Input
          label="Shop name"
          hint="Also starts the subject of mail to customers."
          {...form.field("shop.name")}
        />
        <Input label="Colour" type="color" className="w-24" {...form.field("shop.colour")} />
        <Submit form={form}>Save the name and colour</Submit>
      </Form>
      <figure
        style={brandStyle(brandOf({ name, colour }))}
        className="min-w-0 overflow-hidden rounded-xl border"
      >
        <p className="truncate bg-(--brand) px-4 py-3 font-semibold text-(--on-brand) text-base">
          {name}
        </p>
        <p className={`${BRANDED} m-3 ml-auto w-fit rounded-2xl px-3.5 py-2`}>A sample message</p>
        <figcaption className="border-t px-4 py-2 text-muted text-xs">
          Text turns black or white, whichever is easier to read.
        </figcaption>
      </figure>
    </div>
  );
}
