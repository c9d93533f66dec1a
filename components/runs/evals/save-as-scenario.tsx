"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { draft, save } from "@/app/(staff)/evals/actions";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { ScenarioJson } from "@/lib/evals/scenario";

function Review({
  scenario: { name, ...body },
  onClose,
}: {
  scenario: ScenarioJson;
  onClose(): void;
}): ReactNode {
  const saving = useAction(save);
  const toast = useToast();
  const router = useRouter();
  const submit = async (field: (name: string) => string): Promise<void> => {
    if (!(await saving.run({ name: field("name"), json: field("json") })).ok) return;
    onClose();
    toast({
      text: "The scenario is saved.",
      action: { label: "Open Evals", run: () => router.push("/evals") },
    });
  };
  return (
    <Dialog
      wide
      title="Save as scenario"
      description="The customer's email, name, order ids and references are replaced, and times count from the first message. Remove anything personal that is left, such as a street: erasing the customer will not reach this copy."
      onClose={onClose}
    >
      <Form onSubmit={submit}>
        <Input name="name" label="Name" defaultValue={name} required maxLength={120} />
        <Textarea
          name="json"
          label="Scenario"
          hint={
            '"expect" holds what this run did. If the run was wrong, change it to what should have happened.'
          }
          defaultValue={JSON.stringify(body, null, 2)}
          rows={14}
          spellCheck={false}
          className="[&_textarea]:font-mono"
        />
        <Notice tone="bad">{saving.error}</Notice>
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={saving.pending}>
            Save scenario
          </Button>
        </div>
      </Form>
    </Dialog>
  );
}

export function SaveAsScenario({ runId }: { runId: string }): ReactNode {
  const drafting = useAction(draft);
  const toast = useToast();
  const [scenario, setScenario] = useState<ScenarioJson | null>(null);
  const open = async (): Promise<void> => {
    const drafted = await drafting.run(runId);
    if (drafted.ok) setScenario(drafted.value);
    else toast({ text: drafted.message });
  };
  return (
    <>
      <Button aria-busy={drafting.pending} onClick={open}>
        Save as scenario
      </Button>
      {scenario && <Review scenario={scenario} onClose={() => setScenario(null)} />}
    </>
  );
}
