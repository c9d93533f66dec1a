"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { addNote, removeNote } from "@/app/(staff)/customers/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Card } from "@/components/ui/page";
import { Time } from "@/components/ui/time";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import { customerNoteInput } from "@/lib/domain/input/support-tools";
import { clip } from "@/lib/domain/words";
import type { CustomerNote } from "@/lib/views/orders/customer-notes";

interface CustomerNotesProps {
  customerId: string;
  notes: CustomerNote[];
  me: StaffActor;
}

export function CustomerNotes({ customerId, notes, me }: CustomerNotesProps): ReactNode {
  const router = useRouter();
  const [removing, setRemoving] = useState<CustomerNote | null>(null);
  const form = useDeskForm({
    values: { text: "" },
    schema: customerNoteInput,
    toInput: ({ text }, { requestId }) => ({
      text,
      customer_id: customerId,
      request_id: requestId,
    }),
    action: addNote,
    afterSave: "clear",
    onSaved: () => router.refresh(),
  });
  return (
    <Card title="Private notes" description="Staff see them on each of this customer's cases.">
      {notes.map((note) => (
        <div key={note.id}>
          <p className="wrap-anywhere whitespace-pre-wrap">{note.text}</p>
          <p className="flex items-center justify-between gap-2 text-muted text-xs">
            <span>
              {note.author}, <Time at={note.at} relative />
            </span>
            {(note.staffId === me.id || hasRole(me, "manager")) && (
              <Button size="small" variant="quiet" onClick={() => setRemoving(note)}>
                Remove
              </Button>
            )}
          </p>
        </div>
      ))}
      <Form form={form}>
        <Textarea label="New note" hideLabel rows={2} {...form.field("text")} />
        <Submit form={form} variant="plain">
          Add note
        </Submit>
      </Form>
      {removing && (
        <ConfirmLoss
          title="Remove this note?"
          description={clip(removing.text, 200)}
          confirm="Remove note"
          action={() => removeNote({ id: removing.id })}
          onDone={router.refresh}
          onClose={() => setRemoving(null)}
        />
      )}
    </Card>
  );
}
