"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { keepReply, removeReply } from "@/app/(staff)/settings/chat/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { Dialog } from "@/components/ui/dialog";
import { Input, Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { Card } from "@/components/ui/page";
import { None } from "@/components/ui/states";
import type { SavedReply } from "@/lib/db/types";
import { savedReplyInput } from "@/lib/domain/input/support-tools";

function ReplyDialog({ reply, onClose }: { reply?: SavedReply; onClose(): void }): ReactNode {
  const form = useDeskForm({
    values: { title: reply?.title ?? "", text: reply?.text ?? "" },
    version: reply?.version,
    schema: savedReplyInput,
    toInput: (typed, { version }) => ({ ...typed, id: reply?.id, version }),
    action: keepReply,
    onSaved: onClose,
  });
  return (
    <Dialog title={reply ? "Edit the reply" : "New saved reply"} onClose={form.closing(onClose)}>
      <Form form={form}>
        <Input label="Title" hint="Only staff see it." {...form.field("title")} />
        <Textarea
          label="Reply"
          rows={6}
          hint="{name}, {order} and {amount} are filled in from the case."
          {...form.field("text")}
        />
        <Submit form={form}>Save reply</Submit>
      </Form>
    </Dialog>
  );
}

export function SavedReplies({ replies }: { replies: SavedReply[] }): ReactNode {
  const router = useRouter();
  const [open, setOpen] = useState<{ to: "edit" | "delete"; reply?: SavedReply } | null>(null);
  const close = (): void => setOpen(null);
  const chosen = replies.find(({ id }) => id === open?.reply?.id) ?? open?.reply;
  return (
    <Card
      title="Saved replies"
      description="Staff pick one when they write to a customer, and can change it before it goes."
      actions={
        <Button size="small" onClick={() => setOpen({ to: "edit" })}>
          New reply
        </Button>
      }
      flush
    >
      {replies.length === 0 && <None>None yet.</None>}
      <ul className="divide-y">
        {replies.map((reply) => (
          <li key={reply.id} className="flex items-center gap-2 px-4 py-2.5">
            <div className="min-w-0 flex-1">
              <p className="font-medium">{reply.title}</p>
              <p className="truncate text-muted">{reply.text}</p>
            </div>
            <Button
              size="small"
              aria-label={`Edit ${reply.title}`}
              onClick={() => setOpen({ to: "edit", reply })}
            >
              Edit
            </Button>
            <Button
              size="small"
              variant="quiet"
              aria-label={`Delete ${reply.title}`}
              onClick={() => setOpen({ to: "delete", reply })}
            >
              Delete
            </Button>
          </li>
        ))}
      </ul>
      {open?.to === "edit" && <ReplyDialog reply={chosen} onClose={close} />}
      {open?.to === "delete" && chosen && (
        <ConfirmLoss
          title={`Delete “${chosen.title}”?`}
          description="Messages that were sent with it stay as they are."
          confirm="Delete reply"
          action={() => removeReply({ id: chosen.id })}
          onDone={router.refresh}
          onClose={close}
        />
      )}
    </Card>
  );
}
