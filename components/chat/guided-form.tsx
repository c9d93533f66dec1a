"use client";

import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { sendForm } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/form";
import { Loading, Notice } from "@/components/ui/states";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import type { Rule } from "@/lib/domain/policy";
import { count, label } from "@/lib/domain/words";
import type { FormAnswer } from "@/lib/support/conversations/submit-form";
import type { ChatOrder } from "@/lib/views/chat/orders";
import { BrandButton } from "./brand";
import { type Choice, ItemPicker } from "./item-picker";
import { OrderPicker, OrderSummary } from "./order-picker";
import { passHeader, useChatRequest, useSession } from "./session";

export interface SentForm extends FormAnswer {
  form: Omit<Parameters<typeof sendForm>[0], "request_id">;
}

interface FormProps {
  conversationId: string | null;
  onSent(sent: SentForm): void;
}

function ReasonPicker(): ReactNode {
  const { pass } = useSession();
  const reasons = useQuery({
    queryKey: ["reasons"],
    queryFn: () =>
      fetchJson<Pick<Rule, "reason" | "text">[]>("/api/chat/reasons", {
        headers: passHeader(pass),
      }),
  });
  if (!reasons.data)
    return reasons.error ? <Notice tone="bad">{reasons.error.message}</Notice> : <Loading />;
  if (reasons.data.length === 0)
    return <Notice>The shop has no refund rules yet. Please talk to a person.</Notice>;
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 font-medium">What is the reason?</legend>
      <div className="divide-y overflow-hidden rounded-xl border">
        {reasons.data.map(({ reason, text }) => (
          <label key={reason} className="flex items-start gap-2 px-3 py-2 has-checked:bg-sunken">
            <input
              type="radio"
              name="reason"
              value={reason}
              required
              className="mt-0.5 size-4 shrink-0 accent-accent"
            />
            <span className="min-w-0">
              {label(reason)}
              <span className="block text-muted text-xs">{text}</span>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

function OrderForm({ order, conversationId, onSent }: FormProps & { order: ChatOrder }): ReactNode {
  const isOneThing = order.lines.length === 1 && order.lines[0]?.quantity === 1;
  const [choice, setChoice] = useState<Choice>(isOneThing ? "all" : new Map());
  const [slip, setSlip] = useState<string | null>(null);
  const send = useChatRequest(sendForm);
  const submit = async (reason: string, words: string): Promise<void> => {
    const items =
      choice === "all"
        ? null
        : [...choice].map(([line_id, quantity]) => ({ line_id, quantity: Number(quantity) }));
    if (items?.length === 0) return setSlip("Tick what the refund is for.");
    if (words.length > MAX_MESSAGE_LENGTH)
      return setSlip(`What you add can have at most ${count(MAX_MESSAGE_LENGTH, "character")}.`);
    setSlip(null);
    const form = {
      conversation_id: conversationId,
      order_id: order.id,
      reason,
      items,
      words: words || null,
    };
    const answer = await send.run(form);
    if (answer.ok) onSent({ ...answer.value, form });
  };
  return (
    <Form
      onSubmit={(field) => submit(field("reason"), field("words").trim())}
      className="flex flex-col gap-4"
    >
      <ItemPicker order={order} choice={choice} onChange={setChoice} />
      <ReasonPicker />
      <Textarea
        label="Anything to add? (optional)"
        name="words"
        hint="You can add photos in the next step."
      />
      <div className="sticky bottom-0 -mb-4 flex flex-col gap-2 bg-surface py-3">
        <Notice tone="bad">{slip ?? send.error}</Notice>
        <BrandButton type="submit" disabled={send.pending}>
          Send the request
        </BrandButton>
      </div>
    </Form>
  );
}

export function GuidedForm({ onCancel, ...props }: FormProps & { onCancel(): void }): ReactNode {
  const [order, setOrder] = useState<ChatOrder | null>(null);
  const heading = useRef<HTMLHeadingElement>(null);
  const pick = (next: ChatOrder | null): void => {
    setOrder(next);
    heading.current?.focus();
  };
  useEffect(() => heading.current?.focus(), []);
  return (
    <section
      aria-label="Refund form"
      className="relative min-h-0 flex-1 scroll-pb-24 overflow-y-auto"
    >
      <div className="mx-auto flex max-w-xl flex-col gap-4 p-4">
        <div className="flex items-center justify-between">
          <h2
            ref={heading}
            tabIndex={-1}
            className="scroll-mt-8 font-semibold text-lg outline-none"
          >
            Request a refund
          </h2>
          <Button variant="quiet" onClick={onCancel}>
            Back to the chat
          </Button>
        </div>
        {order ? (
          <>
            <div className="flex items-center gap-2 rounded-xl bg-sunken p-3">
              <OrderSummary order={order} />
              <Button onClick={() => pick(null)}>Change</Button>
            </div>
            <OrderForm order={order} {...props} />
          </>
        ) : (
          <OrderPicker onPick={pick} />
        )}
      </div>
    </section>
  );
}
