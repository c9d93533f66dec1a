"use client";

import type { ReactNode } from "react";
import { reassign } from "@/app/(staff)/settings/staff/actions";
import { Dialog } from "@/components/ui/dialog";
import { Select } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useToast } from "@/components/ui/toast";
import { reassignInput } from "@/lib/domain/input/support-tools";
import { count } from "@/lib/domain/words";

interface Colleague {
  id: string;
  name: string;
}

interface ReassignProps {
  from: Colleague;
  colleagues: Colleague[];
  onClose(): void;
}

export function ReassignDialog({ from, colleagues, onClose }: ReassignProps): ReactNode {
  const toast = useToast();
  const others = colleagues.filter(({ id }) => id !== from.id);
  const form = useDeskForm({
    values: { to_id: "" },
    schema: reassignInput,
    toInput: ({ to_id }) => ({ from_id: from.id, to_id: to_id || null }),
    action: reassign,
    warnsOfUnsaved: false,
    onSaved({ moved }, { to_id }) {
      const to = others.find(({ id }) => id === to_id)?.name ?? "the queue";
      toast({ text: `Moved ${count(moved, "case")} to ${to}.` });
      onClose();
    },
  });
  return (
    <Dialog
      title={`Reassign the cases of ${from.name}`}
      description="All their open cases move, with the chats that they have taken over."
      onClose={onClose}
    >
      <Form form={form}>
        <Select label="Move them to" {...form.field("to_id")}>
          <option value="">The queue</option>
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </Select>
        <Submit form={form}>Reassign all</Submit>
      </Form>
    </Dialog>
  );
}
