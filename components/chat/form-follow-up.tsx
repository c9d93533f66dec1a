"use client";

import type { ReactNode } from "react";
import { sendForm } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Notice } from "@/components/ui/states";
import { BrandButton } from "./brand";
import type { SentForm } from "./guided-form";
import { CARD } from "./refund-card";
import { useChatRequest } from "./session";

interface FollowUpProps {
  sent: SentForm;
  onChange(sent: SentForm | null): void;
}

/**
 * The next step after a form that made no refund. Only this click, never a model, can say that a
 * repeat is another unit, or a correction.
 */
export function FormFollowUp({ sent, onChange }: FollowUpProps): ReactNode {
  const say = useSay();
  const send = useChatRequest(sendForm);
  const resend =
    (meaning: { additional: true } | { corrects: string }) => async (): Promise<void> => {
      const form = { ...sent.form, conversation_id: sent.conversationId, ...meaning };
      const answer = await send.run(form);
      if (answer.ok) onChange({ ...answer.value, form });
    };
  const { offersAnother, offersChange } = sent;
  if (!offersAnother && !offersChange) return null;
  const AnotherButton = offersChange ? Button : BrandButton;
  return (
    <div role="status" className={`${CARD} max-w-md`}>
      <p>
        {offersChange
          ? say("form.offer_change", { waiting: offersChange.waiting })
          : say("form.offer_another")}
      </p>
      <Notice tone="bad">{send.error}</Notice>
      <div className="flex flex-wrap items-center gap-2">
        {offersChange && (
          <BrandButton
            disabled={send.pending}
            onClick={resend({ corrects: offersChange.refundId })}
          >
            {say("form.yes_change")}
          </BrandButton>
        )}
        {offersAnother && (
          <AnotherButton disabled={send.pending} onClick={resend({ additional: true })}>
            {say(offersChange ? "form.as_well" : "form.yes_another")}
          </AnotherButton>
        )}
        <Button variant="quiet" onClick={() => onChange(null)}>
          {say(offersChange ? "chat.keep_as_is" : "form.no_same")}
        </Button>
      </div>
    </div>
  );
}
