"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { patchSettings } from "@/app/(staff)/settings/actions";
import { Button } from "@/components/ui/button";
import { Checkbox, Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Settings } from "@/lib/desk/settings/schema";

export function AddressForm({ webhooks }: Pick<Settings, "webhooks">): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const save = useAction(patchSettings);
  const submit = async (field: (name: string) => string): Promise<void> => {
    const saved = await save.run({
      webhooks: {
        url: field("url").trim() || null,
        allow_private: field("allow_private") === "on",
      },
    });
    if (!saved.ok) return;
    toast({ text: saved.value.webhooks.url ? "Saved." : "Saved. No events will be sent." });
    router.refresh();
  };
  return (
    <Card title="Where events go">
      <Form onSubmit={submit}>
        <Input
          label="Address"
          name="url"
          type="url"
          placeholder="https://shop.example.com/refund-events"
          defaultValue={webhooks.url ?? ""}
          hint="Events hold customers' email addresses, so use HTTPS. Leave it empty to send none. A saved password shows as ****."
        />
        <Checkbox
          label="Allow a private address"
          name="allow_private"
          defaultChecked={webhooks.allow_private}
          hint="Only for a system on this machine or inside your own network."
        />
        <Notice tone="bad">{save.error}</Notice>
        <Button type="submit" variant="primary" disabled={save.pending} className="self-start">
          Save
        </Button>
      </Form>
    </Card>
  );
}
