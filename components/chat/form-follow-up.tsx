"use client";

import type { ReactNode } from "react";
import { sendForm } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { BrandButton } from "./brand";
import type { SentForm } from "./guided-form";
import { CARD } from "./refund-card";
import { useChatRequest } from "./session";

interface FollowUpProps {
  sent: SentForm;
  onChange(sent: SentForm | null): void;
  onPerson(): void;
}

/**
 * The next step after a form that made no refund. Only this click, never a model, can say that a
 * repeat is another unit.
 */
export function FormFollowUp({ sent, onChange, onPerson }: FollowUpProps): ReactNode {
  const send = useChatRequest(sendForm);
  const confirm = async (): Promise<void> => {
    const form = { ...sent.form, conversation_id: sent.conversationId, additional: true };
    const answer = await send.run(form);
    if (answer.ok) onChange({ ...answer.value, form });
  };
  if (sent.outcome === "declined") {
    return (
      <BrandButton className="self-start" onClick={onPerson}>
        Ask a person to look at this
      </BrandButton>
    );
  }
  if (!sent.offersAnother) return null;
  return (
    <div role="status" className={`${CARD} max-w-md`}>
      <p>You bought more than the earlier refund covers. Is this request for another unit?</p>
      <Notice tone="bad">{send.error}</Notice>
      <div className="flex flex-wrap items-center gap-2">
        <BrandButton disabled={send.pending} onClick={confirm}>
          Yes, it is for another
        </BrandButton>
        <Button variant="quiet" onClick={() => onChange(null)}>
          No, the same one
        </Button>
      </div>
    </div>
  );
}
