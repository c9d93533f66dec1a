"use client";

import { type ReactNode, useState } from "react";
import { patchSettings } from "@/app/(staff)/settings/actions";
import { BRANDED, brandStyle } from "@/components/chat/brand";
import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Settings } from "@/lib/desk/settings/schema";
import { brandOf } from "@/lib/support/widget/brand";

export function LookForm({ shop }: Pick<Settings, "shop">): ReactNode {
  const [name, setName] = useState(shop.name);
  const [colour, setColour] = useState(shop.colour);
  const save = useAction(patchSettings);
  const toast = useToast();
  const submit = async (): Promise<void> => {
    if ((await save.run({ shop: { name, colour } })).ok)
      toast({ text: "Saved the name and colour." });
  };
  return (
    <div className="grid items-start gap-4 md:grid-cols-2">
      <Form onSubmit={submit}>
        <Input
          label="Shop name"
          hint="Also starts the subject of mail to customers."
          required
          maxLength={80}
          value={name}
          onChange={({ target }) => setName(target.value)}
        />
        <Input
          label="Colour"
          type="color"
          className="w-24"
          value={colour}
          onChange={({ target }) => setColour(target.value)}
        />
        <Notice tone="bad">{save.error}</Notice>
        <Button type="submit" variant="primary" disabled={save.pending} className="self-start">
          Save the name and colour
        </Button>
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
