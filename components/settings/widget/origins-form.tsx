"use client";

import { type ReactNode, useState } from "react";
import { patchSettings } from "@/app/(staff)/settings/actions";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";

/**
 * People paste a page's whole address. What is no address stays as typed, for the desk to refuse by
 * name.
 */
function originOf(address: string): string {
  return /^https?:\/\//i.test(address) && URL.canParse(address) ? new URL(address).origin : address;
}

export function OriginsForm({ origins }: { origins: string[] }): ReactNode {
  const [typed, setTyped] = useState(origins.join("\n"));
  const save = useAction(patchSettings);
  const toast = useToast();
  const submit = async (): Promise<void> => {
    const listed = [
      ...new Set(
        typed
          .split(/[\s,]+/)
          .filter(Boolean)
          .map(originOf),
      ),
    ];
    if (!(await save.run({ widget: { origins: listed } })).ok) return;
    setTyped(listed.join("\n"));
    toast({ text: "Saved the origins." });
  };
  return (
    <Form onSubmit={submit}>
      <Textarea
        label="Origins"
        hint="One a line. The chat opens on these sites only; www counts as another site."
        placeholder="https://shop.example.com"
        rows={2}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
      />
      <Notice tone="bad">{save.error}</Notice>
      <Button type="submit" disabled={save.pending} className="self-start">
        Save the origins
      </Button>
    </Form>
  );
}
