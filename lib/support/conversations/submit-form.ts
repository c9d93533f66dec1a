import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import { findLine } from "@/lib/domain/assess";
import { describeUnits, type Order, toQuantity } from "@/lib/domain/order";
import { reasonName } from "@/lib/domain/policy";
import { mapResult, ok, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { previewChange } from "@/lib/refunds/order-changes/preview-change";
import { itemsOf } from "@/lib/refunds/refund-json";
import {
  assessRequest,
  type RefundRequest,
  type Requested,
  requestRefund,
} from "@/lib/refunds/request-refund";
import { showToStaff, UNSEEN } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { inConversation } from "./chat-request";
import type { formInput } from "./inputs";
import { correctRequest, isCustomersToChange } from "./own-request";

type Form = z.infer<typeof formInput>;

export interface FormAnswer {
  conversationId: string;
  outcome: "requested" | "repeat" | "declined" | "previewed";
  /** The same form with `additional` would make a new refund. */
  offersAnother: boolean;
  /** The same form with `corrects` would take the place of this waiting request. */
  offersChange?: { refundId: string; waiting: string };
}

/** Who is asking, who need not be the order's owner, and where. */
interface Asker {
  customerId: string;
  conversationId: string;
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
  const wish = form.corrects ? "to change my request to a" : form.additional ? "a further" : "a";
  const ask = `I would like ${wish} refund on order ${order.id} for ${what}. Reason: ${reasonName(rule ?? form)}.`;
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
  if (requested.code === "asked_by_another")
    return ok({ outcome: "repeat", text: requested.message });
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
  asker: Asker,
): Promise<Reply> {
  const previewed = await previewChange(desk, tx, settings, {
    orderId: order.id,
    wish: { kind: "cancel" },
    run: asker,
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

/** The one waiting request that this form meets, if the form asks for something else. */
async function changeOnOffer(
  tx: Tx,
  order: Order,
  form: Form,
  { customerId }: Asker,
): Promise<FormAnswer["offersChange"]> {
  const wanted = form.items?.length
    ? form.items.map((item) => ({ ...item, line_id: findLine(order, item.line_id)?.id }))
    : order.lines.map((line) => ({ line_id: line.id, quantity: toQuantity(line.quantityMilli) }));
  const pending = await tx.refund.findMany({
    where: { orderId: order.id, customerId, status: "pending" },
  });
  const [met, ...others] = pending.filter((refund) =>
    itemsOf(refund).some((item) => wanted.some(({ line_id }) => line_id === item.line_id)),
  );
  if (!met || others.length > 0 || !isCustomersToChange(met)) return undefined;
  const items = itemsOf(met);
  const isSame =
    met.reason === form.reason &&
    items.length === wanted.length &&
    items.every((item) =>
      wanted.some(
        ({ line_id, quantity }) => line_id === item.line_id && quantity === item.quantity,
      ),
    );
  if (isSame) return undefined;
  const units = clip(items.map((item) => describeUnits(item, item.quantity)).join(", "), 300);
  return { refundId: met.id, waiting: `${units} (${reasonName(met)})` };
}

/** Words on a form that opened no task would otherwise reach nobody. */
async function passOnWords(
  tx: Tx,
  order: Order,
  { words }: Form,
  { customerId, conversationId, createdAt }: Asker & { createdAt: Date },
  refundId?: string,
): Promise<void> {
  if (!words) return;
  const kept = { orderId: order.id, customerId, customerWords: words };
  if (await tx.task.count({ where: { ...kept, closedAt: null } })) return;
  const task = refundId ? await tx.task.findFirst({ where: { refundId } }) : null;
  await showToStaff(tx, {
    ...kept,
    conversationId,
    caseId: task?.caseId,
    summary: UNSEEN.words,
    openedAt: createdAt,
  });
}

async function request(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { id: orderId }: Order,
  form: Form,
  { customerId, conversationId }: Asker,
): Promise<Result<Reply>> {
  const asked: RefundRequest = {
    customerId,
    orderId,
    reason: form.reason,
    items: form.items,
    additional: form.additional,
    origin: {
      actor: customerActor(customerId),
      source: "guided",
      conversationId,
      customerWords: form.words ?? undefined,
    },
  };
  if (!form.corrects) return replyTo(await requestRefund(desk, tx, settings, asked));
  return mapResult(await correctRequest(desk, tx, settings, form.corrects, asked), ({ id }) => ({
    outcome: "requested",
    text: "Your request is changed. This one takes the place of the earlier one, and is with our staff.",
    refundId: id,
  }));
}

const CANCEL_INSTEAD = refuse(
  "conflict",
  "cancel_instead",
  "To cancel this order, withdraw your request first, and then choose Cancelled in a new form.",
);

const ANOTHER_WAITS =
  "A different request for these items is waiting, so nothing new was requested.";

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
  // A correction stays with the photos and the answers that came with the first request.
  const choose = async (tx: Tx): Promise<string | null> => {
    const first = form.corrects
      ? await tx.refund.findFirst({ where: { id: form.corrects, customerId } })
      : null;
    return first?.conversationId ?? form.conversation_id ?? null;
  };
  return inConversation<FormAnswer>(
    desk,
    { scope: "form", customerId, input: form, title, choose },
    async (tx, conversationId) => {
      const order = await lockOrder(tx, form.order_id);
      if (!order || !(await mayAskAbout(tx, order, customerId))) return noSuchOrder(form.order_id);
      const settings = await currentSettings(tx);
      const post = { conversationId, createdAt: desk.clock.now() };
      const asker = { customerId, conversationId };
      const cancels = asksToCancel(order, form, post.createdAt);
      if (cancels && form.corrects) return CANCEL_INSTEAD;
      const reply = cancels
        ? ok(await offerCancellation(desk, tx, settings, order, asker))
        : await request(desk, tx, settings, order, form, asker);
      if (!reply.ok) return reply;

      const { outcome, ...answer } = reply.value;
      const repeats = outcome === "repeat" && !cancels;
      const offersChange = repeats ? await changeOnOffer(tx, order, form, asker) : undefined;
      const ask = cancels
        ? [`I would like to cancel order ${order.id}.`, form.words].filter(Boolean).join("\n\n")
        : requestInWords(order, form, settings);
      await postMessage(tx, { ...post, author: "customer", text: ask });
      await postMessage(tx, {
        ...post,
        ...answer,
        author: "desk",
        ...(offersChange && { text: ANOTHER_WAITS }),
        ...(outcome === "declined" && { refusedOrderId: order.id }),
      });
      if (outcome === "repeat" || outcome === "declined")
        await passOnWords(tx, order, form, { ...post, ...asker }, answer.refundId);
      return ok({
        conversationId,
        outcome,
        offersAnother: repeats && (await hasFurtherUnits(desk, tx, settings, order, form)),
        ...(offersChange && { offersChange }),
      });
    },
  );
}
