"use client";

import { type ReactNode, useState } from "react";
import { sendFirstMessage } from "@/app/(staff)/customers/actions";
import { submitOnCtrlEnter } from "@/components/inbox/prompt-dialog";
import { ReplyBlanks, SavedReplyPicker } from "@/components/inbox/saved-reply-picker";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Textarea } from "@/components/ui/fields";
import { Form, Submit } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useToast } from "@/components/ui/toast";
import { firstMessageInput } from "@/lib/domain/input/support-tools";

interface Addressed {
  customer: { id: string; email: string; name: string | null };
  orderId?: string;
}

function FirstMessage({ customer, orderId, onClose }: Addressed & { onClose(): void }): ReactNode {
  const toast = useToast();
  const form = useDeskForm({
    values: { text: "" },
    schema: firstMessageInput,
    toInput: ({ text }, { requestId }) => ({
      text,
      customer_id: customer.id,
      order_id: orderId,
      request_id: requestId,
    }),
    action: sendFirstMessage,
    onSaved({ mailed }) {
      toast({
        text: mailed
          ? `It is in their chat, and the email to ${customer.email} is queued.`
          : "It is in their chat only: the desk has no mail server.",
      });
      onClose();
    },
  });
  return (
    <Dialog
      title={orderId ? `Write about order ${orderId}` : "Write to the customer"}
      description={`To ${customer.email}. Their answer comes to you as a case.`}
      onClose={form.closing(onClose)}
    >
      <Form form={form}>
        <Textarea label="Message" rows={6} onKeyDown={submitOnCtrlEnter} {...form.field("text")} />
        <ReplyBlanks value={{ name: customer.name, order: orderId }}>
          <SavedReplyPicker form={form} />
        </ReplyBlanks>
        <Submit form={form}>Send</Submit>
      </Form>
    </Dialog>
  );
}

export function WriteFirstButton(addressed: Addressed): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <>
      <Button onClick={() => setIsOpen(true)}>Write to the customer</Button>
      {isOpen && <FirstMessage {...addressed} onClose={() => setIsOpen(false)} />}
    </>
  );
}
