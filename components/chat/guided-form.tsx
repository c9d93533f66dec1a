"use client";

import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { sendForm } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { Textarea } from "@/components/ui/fields";
import { Form } from "@/components/ui/forms/form";
import { useDeskForm } from "@/components/ui/forms/use-desk-form";
import { useSay } from "@/components/ui/language";
import { Loading, Notice } from "@/components/ui/states";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import type { Page } from "@/lib/domain/page";
import type { Say } from "@/lib/domain/saying";
import { formInput } from "@/lib/support/conversations/inputs";
import type { FormAnswer } from "@/lib/support/conversations/submit-form";
import type { RefundCard } from "@/lib/views/chat/cards";
import type { ChatOrder } from "@/lib/views/chat/orders";
import { BrandButton } from "./brand";
import { type Choice, ItemPicker } from "./item-picker";
import { OrderPicker, OrderSummary } from "./order-picker";
import { Failure, rowsOf } from "./paged";
import { ReasonPicker } from "./reason-picker";
import { useChatPages, useChatRequest } from "./session";

export interface SentForm extends FormAnswer {
  form: Omit<Parameters<typeof sendForm>[0], "request_id">;
}

/** What has been filled in. The pane keeps it, so that leaving the form loses nothing. */
export interface FormDraft {
  order?: ChatOrder | null;
  /** For each order that has been looked at. */
  choices?: Map<string, Choice>;
  reason?: string;
  words?: string;
}

interface FormProps {
  conversationId: string | null;
  /** The waiting request that the form starts from, and takes the place of. */
  correcting?: RefundCard;
  draft: FormDraft;
  onDraft(change: FormDraft): void;
  onSent(sent: SentForm): void;
}

/** A group of choices, under what is wrong with it. The form moves the focus there. */
function Choices({ error, children }: { error?: string; children: ReactNode }): ReactNode {
  return (
    <div tabIndex={-1} aria-invalid={Boolean(error)} className="flex flex-col gap-2 outline-none">
      <Notice tone="bad">{error}</Notice>
      {children}
    </div>
  );
}

function faultOf(choice: Choice, order: ChatOrder, say: Say): string | undefined {
  if (choice === "all") return;
  if (choice.size === 0) return say("form.tick");
  for (const { id, name, hourly, quantity: most } of order.lines) {
    const quantity = Number(choice.get(id));
    const fits = quantity > 0 && quantity <= most && (hourly || Number.isInteger(quantity));
    if (!choice.has(id) || fits) continue;
    return say(hourly ? "form.enter_hours" : "form.enter_units", { name, most });
  }
}

// The chat adds the request's id, which also covers the items.
const formFields = formInput.omit({ request_id: true });

function OrderForm({
  order,
  conversationId,
  correcting,
  draft,
  onDraft,
  onSent,
}: FormProps & { order: ChatOrder }): ReactNode {
  const say = useSay();
  const isOneThing = order.lines.length === 1 && order.lines[0]?.quantity === 1;
  const asked = correcting?.changeable;
  const choice: Choice =
    draft.choices?.get(order.id) ??
    (isOneThing && !asked
      ? "all"
      : new Map(asked?.items.map(({ line_id, quantity }) => [line_id, String(quantity)])));
  const [values] = useState({
    items: "",
    reason: draft.reason ?? asked?.reason ?? "",
    words: draft.words ?? "",
  });
  const send = useChatRequest(sendForm);
  const items =
    choice === "all"
      ? null
      : [...choice].map(([line_id, quantity]) => ({ line_id, quantity: Number(quantity) }));
  const cancels = (reason: string): boolean => reason === "cancelled" && order.status === "placed";
  const requestOf = ({ reason, words }: { reason: string; words: string }): SentForm["form"] => ({
    conversation_id: conversationId,
    order_id: order.id,
    reason,
    items: cancels(reason) && items?.length === 0 ? null : items,
    words: words.trim() || null,
    corrects: correcting?.id,
  });
  const form = useDeskForm({
    values,
    schema: formFields,
    toInput(typed, { complain }) {
      const fault = !(cancels(typed.reason) && items?.length === 0) && faultOf(choice, order, say);
      if (fault) complain("items", fault);
      if (!typed.reason) complain("reason", say("form.choose_reason"));
      const over = typed.words.trim().length - MAX_MESSAGE_LENGTH;
      if (over > 0) complain("words", say("chat.too_long", { over, most: MAX_MESSAGE_LENGTH }));
      return requestOf(typed);
    },
    action: send.run,
    onSaved: (answer, typed) => onSent({ ...answer, form: requestOf(typed) }),
    afterSave: "leave",
    // In the widget, the warning would stop the shop's own page.
    warnsOfUnsaved: false,
  });
  const { errors } = form.formState;
  const [reason, words] = form.watch(["reason", "words"]);
  const keep = useEffectEvent(onDraft);
  useEffect(() => keep({ reason, words }), [reason, words]);
  const choose = (next: Choice): void => {
    onDraft({ choices: new Map(draft.choices).set(order.id, next) });
    form.clearErrors("items");
  };
  return (
    <Form form={form} className="flex flex-col gap-4">
      <Choices error={errors.items?.message}>
        <ItemPicker order={order} choice={choice} onChange={choose} />
      </Choices>
      <Choices error={errors.reason?.message}>
        <ReasonPicker orderId={order.id} field={form.register("reason")} />
      </Choices>
      <Textarea
        label={say("form.words")}
        hint={say("form.photos_later")}
        {...form.field("words")}
      />
      <div className="sticky bottom-0 -mb-4 flex flex-col gap-2 bg-surface py-3">
        <Notice tone="bad">{form.problem}</Notice>
        <BrandButton type="submit" disabled={form.pending}>
          {correcting
            ? say("form.send_change")
            : cancels(reason)
              ? say("form.send_cancel")
              : say("form.send")}
        </BrandButton>
      </div>
    </Form>
  );
}

function Correction({ orderId, ...props }: FormProps & { orderId: string }): ReactNode {
  const say = useSay();
  const orders = useChatPages<Page<ChatOrder>>("orders", { id: orderId });
  const [order] = rowsOf(orders);
  if (orders.isPending) return <Loading />;
  if (!order && orders.error) return <Failure error={orders.error} retry={orders.refetch} />;
  if (!order) return <Notice tone="bad">{say("refused.order_not_found")}</Notice>;
  return (
    <>
      <div className="flex rounded-xl bg-sunken p-3">
        <OrderSummary order={order} />
      </div>
      <OrderForm order={order} {...props} />
    </>
  );
}

export function GuidedForm({ onCancel, ...props }: FormProps & { onCancel(): void }): ReactNode {
  const say = useSay();
  const { order } = props.draft;
  const heading = useRef<HTMLHeadingElement>(null);
  const pick = (next: ChatOrder | null): void => {
    props.onDraft({ order: next });
    heading.current?.focus();
  };
  useEffect(() => heading.current?.focus(), []);
  return (
    <section
      aria-label={say("chat.form")}
      className="relative min-h-0 flex-1 scroll-pb-24 overflow-y-auto"
    >
      <div className="mx-auto flex max-w-xl flex-col gap-4 p-4">
        <div className="flex flex-wrap items-center justify-between">
          <h2
            ref={heading}
            tabIndex={-1}
            className="scroll-mt-8 font-semibold text-lg outline-none"
          >
            {say(props.correcting ? "form.title_change" : "form.title")}
          </h2>
          <Button variant="quiet" onClick={onCancel}>
            {say("form.back")}
          </Button>
        </div>
        {props.correcting ? (
          <Correction orderId={props.correcting.orderId} {...props} />
        ) : order ? (
          <>
            <div className="flex items-center gap-2 rounded-xl bg-sunken p-3">
              <OrderSummary order={order} />
              <Button onClick={() => pick(null)}>{say("form.other_order")}</Button>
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
