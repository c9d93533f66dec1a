"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { patchSettings } from "@/app/(staff)/settings/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Input } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { count } from "@/lib/domain/words";

function savePeriod(days: number | null): ReturnType<typeof patchSettings> {
  return patchSettings({ retention: { transcript_days: days } });
}

export function RetentionForm({ days }: { days: number | null }): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const save = useAction(savePeriod);
  const [shorter, setShorter] = useState<number | null>(null);
  const saved = (): void => {
    toast({ text: "Saved the retention period." });
    router.refresh();
  };
  const submit = async (typed: string): Promise<void> => {
    const wanted = typed === "" ? null : Number(typed);
    if (wanted !== null && (days === null || wanted < days)) setShorter(wanted);
    else if ((await save.run(wanted)).ok) saved();
  };
  return (
    <>
      <Form onSubmit={(field) => submit(field("days"))} className="flex flex-wrap items-end gap-2">
        <Input
          label="Days after the last message"
          name="days"
          type="number"
          min={1}
          max={36_500}
          placeholder="For ever"
          defaultValue={days ?? ""}
          className="w-56"
        />
        <Button type="submit" disabled={save.pending}>
          Save
        </Button>
      </Form>
      <Notice tone="bad">{save.error}</Notice>
      {shorter !== null && (
        <ConfirmLoss
          title={`Keep transcripts for ${count(shorter, "day")}?`}
          description="Within an hour, every conversation that has been quiet for longer loses its words and photos."
          confirm="Remove older transcripts"
          action={() => savePeriod(shorter)}
          onDone={saved}
          onClose={() => setShorter(null)}
        />
      )}
    </>
  );
}
