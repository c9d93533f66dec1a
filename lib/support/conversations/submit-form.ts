import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import { findLine } from "@/lib/domain/assess";
import { describeUnits, type Order } from "@/lib/domain/order";
import { reasonName } from "@/lib/domain/policy";
import { ok, type Result } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { previewChange } from "@/lib/refunds/order-changes/preview-change";
import { assessRequest, type Requested, requestRefund } from "@/lib/refunds/request-refund";
import { postMessage } from "@/lib/threads/post-message";
import { inConversation } from "./chat-request";
import type { formInput } from "./inputs";

type Form = z.infer<typeof formInput>;

export interface FormAnswer {
  conversationId: string;
  outcome: "requested" | "repeat" | "declined" | "previewed";
  /** The same form with `additional` would make a new refund. */
  offersAnother: boolean;
}

interface Reply {
  outcome: FormAnswer["outcome"];
  text: string;
  refundId?: string;
  orderChangeId?: string;
}

function requestInWords(order: Order, form: Form, { policy }: Settings): string {
  const rule = policy.rules.find(({ reason }) => reason === form.reason);
  const units = form.items?.map(({ line_id, quantity }) => {
    const line = findLine(order, line_id);
    return describeUnits({ name: line?.name ?? line_id, unit: line?.unit }, quantity);
  });
  const what = units?.length ? clip(units.join(", "), 1000) : "the whole order";
  const ask = `I would like ${form.additional ? "a further" : "a"} refund on order ${order.id} for ${what}. Reason: ${reasonName(rule ?? form)}.`;
  return form.words ? `${ask}\n\n${form.words}` : ask;
}

/**
 * A "no" under the policy is an answer for the conversation. A slip in the form stays a refusal,
 * for the form.
 */
function replyTo(requested: Result<Requested>): Result<Reply> {
  if (requested.ok) {
    const { refund, repeat } = requested.value;
    const text = repeat
      ? "You have asked for this already. It is the same refund, and no second one was made."
      : "Thank you. Your request is with our staff, and this card shows where it stands.";
    return ok({ outcome: repeat ? "repeat" : "requested", text, refundId: refund.id });
  }
  if (requested.code === "partial_overlap") {
    return ok({
      outcome: "repeat",
      text: "Some of these items are in a refund already, so nothing new was requested. Ask again without them.",
    });
  }
  if (!["not_due", "no_rule", "nothing_left"].includes(requested.code)) return requested;
  return ok({
    outcome: "declined",
    text: `We cannot refund this. ${requested.message}\n\nIf that seems wrong, you can talk to a person.`,
  });
}

async function hasFurtherUnits(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
  form: Form,
): Promise<boolean> {
  const rule = settings.policy.rules.find(({ reason }) => reason === form.reason);
  return (
    rule !== undefined &&
    (await assessRequest(desk, tx, order, rule, { items: form.items, additional: true })).kind ===
      "new"
  );
}

/** An order that has yet to be sent must be stopped, or it would be refunded and still arrive. */
function asksToCancel(order: Order, { reason }: Form, now: Date): boolean {
  const isAhead = !order.startsAt || order.startsAt > now;
  return reason === "cancelled" && order.status === "placed" && isAhead;
}

async function offerCancellation(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
  conversationId: string,
): Promise<Reply> {
  const previewed = await previewChange(desk, tx, settings, {
    orderId: order.id,
    wish: { kind: "cancel" },
    run: { customerId: order.customerId, conversationId },
  });
  if (!previewed.ok) return { outcome: "declined", text: previewed.message };
  const { id: orderChangeId, status } = previewed.value.change;
  return status === "preview"
    ? {
        outcome: "previewed",
        orderChangeId,
        text: "This order has not been sent, so it can be cancelled. That covers the whole order.",
      }
    : { outcome: "repeat", orderChangeId, text: "You have asked for this already." };
}

/**
 * The guided form: a refund request with no model. The request and its answer both go into the
 * conversation.
 */
export function submitForm(
  desk: Desk,
  customerId: string,
  form: Form,
): Promise<Result<FormAnswer>> {
  const title = `Refund on order ${form.order_id}`;
  return inConversation<FormAnswer>(
    desk,
    { scope: "form", customerId, input: form, title },
    async (tx, conversationId) => {
      const order = await lockOrder(tx, form.order_id);
      if (order?.customerId !== customerId) return noSuchOrder(form.order_id);
      const settings = await currentSettings(tx);
      const post = { conversationId, createdAt: desk.clock.now() };
      if (asksToCancel(order, form, post.createdAt)) {
        const { outcome, ...answer } = await offerCancellation(
          desk,
          tx,
          settings,
          order,
          conversationId,
        );
        const ask = [`I would like to cancel order ${order.id}.`, form.words].filter(Boolean);
        await postMessage(tx, { ...post, author: "customer", text: ask.join("\n\n") });
        await postMessage(tx, { ...post, author: "desk", ...answer });
        return ok({ conversationId, outcome, offersAnother: false });
      }
      const reply = replyTo(
        await requestRefund(desk, tx, settings, {
          customerId,
          orderId: order.id,
          reason: form.reason,
          items: form.items,
          additional: form.additional,
          origin: {
            actor: customerActor(customerId),
            source: "guided",
            conversationId,
            customerWords: form.words ?? undefined,
          },
        }),
      );
      if (!reply.ok) return reply;

      const { outcome, text, refundId } = reply.value;
      await postMessage(tx, {
        ...post,
        author: "customer",
        text: requestInWords(order, form, settings),
      });
      await postMessage(tx, { ...post, author: "desk", text, refundId });
      return ok({
        conversationId,
        outcome,
        offersAnother:
          outcome === "repeat" && (await hasFurtherUnits(desk, tx, settings, order, form)),
      });
    },
  );
}
