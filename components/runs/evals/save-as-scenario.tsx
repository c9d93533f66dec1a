"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { draft, save } from "@/app/(staff)/evals/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { Draft } from "@/lib/evals/draft-scenario";
import { reviewedScenario } from "@/lib/evals/reviewed-scenario";

function Review({
  draft: {
    scenario: { name, ...body },
    caveats,
  },
  onClose,
}: {
  draft: Draft;
  onClose(): void;
}): ReactNode {
  const toast = useToast();
  const router = useRouter();
  const form = useDeskForm({
    values: { name, json: JSON.stringify(body, null, 2) },
    schema: reviewedScenario,
    action: save,
    onSaved() {
      onClose();
      toast({
        text: "The scenario is saved.",
        action: { label: "Open Evals", run: () => router.push("/evals") },
      });
    },
    afterSave: "leave",
  });
  const close = form.closing(onClose);
  return (
    <Dialog
      wide
      title="Save as scenario"
      description="The customer's email, name, order ids and references are replaced, and times count from the first message. Remove anything personal that is left, such as a street: erasing the customer will not reach this copy."
      onClose={close}
    >
      <Form form={form}>
        <Notice tone="warn">{caveats.join(" ")}</Notice>
        <Input label="Name" {...form.field("name")} />
        <Textarea
          {...form.field("json")}
          label="Scenario"
          hint={
            '"expect" holds what this run did. If the run was wrong, change it to what should have happened.'
          }
          rows={14}
          spellCheck={false}
          className="[&_textarea]:font-mono"
        />
        <Submit
          form={form}
          className="justify-end"
          others={<Button onClick={close}>Cancel</Button>}
        >
          Save scenario
        </Submit>
      </Form>
    </Dialog>
  );
}

export function SaveAsScenario({ runId }: { runId: string }): ReactNode {
  const drafting = useAction(draft);
  const toast = useToast();
  const [shown, show] = useState<Draft | null>(null);
  const open = async (): Promise<void> => {
    const drafted = await drafting.run(runId);
    if (drafted.ok) show(drafted.value);
    else toast({ text: drafted.message });
  };
  return (
    <>
      <Button aria-busy={drafting.pending} onClick={open}>
        Save as scenario
      </Button>
      {shown && <Review draft={shown} onClose={() => show(null)} />}
    </>
  );
}
