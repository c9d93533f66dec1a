import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import { findLine } from "@/lib/domain/assess";
import { type Order, toQuantity, unitsSaid } from "@/lib/domain/order";
import { mapResult, ok, type Result } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { reasonSaid } from "@/lib/domain/rule-wording";
import { refuseSaying, type Saying, saying, saysOf, verbatim } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { previewChange } from "@/lib/refunds/order-changes/preview-change";
import { itemsOf } from "@/lib/refunds/refund-json";
import { type RefundRequest, type Requested, requestRefund } from "@/lib/refunds/request-refund";
import { weighRequest } from "@/lib/refunds/weigh-request";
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
  offersChange?: { refundId: string; waiting: Saying };
}

/** Who is asking, who need not be the order's owner, and where. */
interface Asker {
  customerId: string;
  conversationId: string;
}

interface Reply {
  outcome: FormAnswer["outcome"];
  says: Saying[];
  refundId?: string;
  orderChangeId?: string;
}

const MOST_ITEMS_NAMED = 12;

function itemsSaid(units: Saying[]): Saying[] {
  const others = units.length - MOST_ITEMS_NAMED;
  if (others <= 0) return units;
  return [...units.slice(0, MOST_ITEMS_NAMED), saying("item.others", { others })];
}

function requestSaid(order: Order, form: Form, settings: Settings): Saying {
  const rule = rulesOf(settings).find(({ reason }) => reason === form.reason);
  const units = form.items?.map(({ line_id, quantity }) => {
    const line = findLine(order, line_id);
    return unitsSaid({ name: line?.name ?? line_id, unit: line?.unit }, quantity);
  });
  return saying("form.asks", {
    wish: form.corrects ? "change" : form.additional ? "further" : "first",
    order: order.id,
    what: units?.length ? itemsSaid(units) : saying("form.asks_whole"),
    reason: reasonSaid(rule ?? form),
  });
}

/**
 * A "no" under the policy is an answer for the conversation. A slip in the form stays a refusal,
 * for the form.
 */
function replyTo(requested: Result<Requested>): Result<Reply> {
  if (requested.ok) {
    const { refund, repeat } = requested.value;
    const says = [saying(repeat ? "form.same_refund" : "form.thanks")];
    return ok({ outcome: repeat ? "repeat" : "requested", says, refundId: refund.id });
  }
  if (requested.code === "asked_by_another")
    return ok({ outcome: "repeat", says: saysOf(requested) });
  if (requested.code === "partial_overlap")
    return ok({ outcome: "repeat", says: [saying("form.overlap")] });
  if (!["not_due", "no_rule", "nothing_left"].includes(requested.code)) return requested;
  return ok({
    outcome: "declined",
    says: [saying("form.declined"), ...saysOf(requested), saying("form.dispute")],
  });
}

async function hasFurtherUnits(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  order: Order,
  form: Form,
): Promise<boolean> {
  const wish = { reason: form.reason, items: form.items, additional: true };
  return (await weighRequest(desk, tx, settings, order, wish))?.assessment.kind === "new";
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
  if (!previewed.ok) return { outcome: "declined", says: saysOf(previewed) };
  const { id: orderChangeId, status } = previewed.value.change;
  return status === "preview"
    ? {
        outcome: "previewed",
        orderChangeId,
        says: [saying("form.can_cancel")],
      }
    : { outcome: "repeat", orderChangeId, says: [saying("form.asked_already")] };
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
  const what = itemsSaid(items.map((item) => unitsSaid(item, item.quantity)));
  return { refundId: met.id, waiting: saying("form.waiting", { what, reason: reasonSaid(met) }) };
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
    says: [saying("form.changed")],
    refundId: id,
  }));
}

const CANCEL_INSTEAD = refuseSaying("conflict", "cancel_instead", saying("form.cancel_instead"));

/**
 * The guided form: a refund request with no model. The request and its answer both go into the
 * conversation.
 */
export function submitForm(
  desk: Desk,
  customerId: string,
  form: Form,
): Promise<Result<FormAnswer>> {
  const title = saying("title.refund", { order: form.order_id });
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
        ? saying("form.asks_cancel", { order: order.id })
        : requestSaid(order, form, settings);
      const words = form.words ? [verbatim(`\n\n${form.words}`)] : [];
      await postMessage(tx, { ...post, author: "customer", says: [ask, ...words] });
      const says = offersChange ? [saying("form.another_waits")] : answer.says;
      await postMessage(tx, {
        ...post,
        ...answer,
        author: "desk",
        says,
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
