import { z } from "zod";
import type { Refund } from "@/lib/db/types";
import type { Settings } from "@/lib/desk/settings/schema";
import { assistantActor } from "@/lib/domain/actor";
import { SHIPPING_LINE_ID } from "@/lib/domain/claims";
import { looseId, text } from "@/lib/domain/input/fields";
import { parsedJson } from "@/lib/domain/input/json-shape";
import { amountHint, formatAmount, parseAmount } from "@/lib/domain/money";
import type { Refusal } from "@/lib/domain/result";
import { SETTLEMENTS } from "@/lib/domain/returns";
import { ruleSaid } from "@/lib/domain/rule-wording";
import { type Saying, saying } from "@/lib/domain/saying";
import { isAmount, plainDecimal, writtenAmounts } from "@/lib/domain/written-amounts";
import { findOwnOrder, ordersOfCustomer } from "@/lib/orders/own-orders";
import { itemsOf, ruleOf } from "@/lib/refunds/refund-json";
import { type Requested, requestRefund } from "@/lib/refunds/request-refund";
import { openReturnInstructions } from "@/lib/refunds/returns/instructions";
import { refundSaid } from "@/lib/refunds/tell-customer";
import { showCard } from "@/lib/threads/show-card";
import { newsOf } from "../refund-news";
import {
  defineTool,
  FROM_READING,
  failed,
  notDue,
  refused,
  type ToolAnswer,
  type ToolContext,
} from "./define-tool";

const quantity = z.preprocess(
  (value) => (typeof value === "string" ? Number(value) : value),
  z.number().positive().max(1_000_000),
);

/** Some servers' parsers leave a nested argument as the JSON text that the model wrote. */
function decoded(value: unknown): unknown {
  const parsed = typeof value === "string" ? parsedJson(value) : undefined;
  return parsed === undefined ? value : parsed;
}

const input = z.object({
  order_id: looseId,
  reason: text(40)
    .overwrite((reason) => reason.toLowerCase().replace(/[\s-]+/g, "_"))
    .describe(
      "The rule that fits the customer's own words. If they name no fault, the rule for unwanted items.",
    ),
  items: z
    .preprocess(
      decoded,
      z
        .array(z.object({ line_id: looseId, quantity }))
        .max(500)
        .nullish(),
    )
    .optional()
    .describe(
      "Every line of this order that the customer means, and no other, by its line_id. Leave out for the whole order.",
    ),
  claimed_amount: z
    .preprocess((value) => (typeof value === "number" ? String(value) : value), z.string().max(40))
    .nullish()
    .describe("Only if the customer named an amount."),
  instead: z
    .enum(SETTLEMENTS)
    .nullish()
    .catch(null)
    .describe(`Only if they ask for it in place of money: ${SETTLEMENTS.join(", ")}.`),
  without_shipping: z.boolean().optional().catch(undefined).meta(FROM_READING),
});

/** A figure that is too high is explained to the customer only if it was theirs. */
function answerRefusal(refusal: Refusal, theirFigure: boolean): ToolAnswer {
  if (["not_due", "nothing_left", "asked_by_another"].includes(refusal.code))
    return notDue(refusal);
  const answer = refused(refusal);
  if (refusal.code !== "claim_too_high") return answer;
  if (theirFigure) return { ...answer, says: refusal.says };
  const next = "That figure is not in the customer's message. Call again without claimed_amount.";
  return { ...answer, result: { ...answer.result, next } };
}

/** Models pair the right lines with the wrong order. */
async function answerUnknownLine(
  { tx, run }: ToolContext,
  refusal: Refusal,
  items: { line_id: string }[],
): Promise<ToolAnswer> {
  const [holder, ...others] = (await ordersOfCustomer(tx, run.customerId)).filter(({ lines }) =>
    items.every(({ line_id }) => lines.some(({ id }) => id === line_id)),
  );
  if (!holder || others.length > 0) return refused(refusal);
  const hint = `The lines that you gave are in order ${holder.id}: if the customer means those, call again with that order_id.`;
  return refused({ ...refusal, message: `${refusal.message} ${hint}` });
}

const MAX_ITEMS_NAMED = 12;

/** The items are named, so that a customer who gets no card can still see a misreading. */
function requestedSays(refund: Refund): Saying[] {
  const rule = ruleOf(refund);
  const items = itemsOf(refund).map(({ line_id, name, quantity }) => {
    if (line_id === SHIPPING_LINE_ID) return saying("run.shipping");
    return quantity === 1 ? name : saying("run.units", { name, quantity });
  });
  return [
    items.length <= MAX_ITEMS_NAMED
      ? saying("run.requested_for", { items })
      : saying("run.requested"),
    ...refundSaid(refund),
    ...(rule ? [saying("run.rule", { rule: ruleSaid(rule) })] : []),
  ];
}

function answerRefund({ refund, repeat }: Requested, settings: Settings): ToolAnswer {
  return {
    outcome: repeat ? "already_done" : "ok",
    refundId: refund.id,
    result: {
      already_requested: repeat || undefined,
      refund_id: refund.id,
      order_id: refund.orderId,
      status: refund.status,
      amount: formatAmount(refund.amountMinor, refund.currency),
      currency: refund.currency,
      items: itemsOf(refund).map(({ line_id, quantity }) => ({ line_id, quantity })),
    },
    says: repeat
      ? [saying("run.already_requested"), ...newsOf(refund, settings), saying("run.further_units")]
      : requestedSays(refund),
  };
}

/** What the customer would like in place of money, and how to send the goods back. */
async function whatNext(refund: Refund, { desk, tx, run }: ToolContext): Promise<Saying[]> {
  const { status, wish, returnId, customerId, orderId } = refund;
  const wished = wish && status === "pending" ? [saying("run.wished", { wish })] : [];
  if (refund.keepsItem && status === "pending") return [...wished, saying("return.keep")];
  if (!returnId) return wished;
  const open = await openReturnInstructions(desk, tx, run.settings, { customerId, orderId });
  return [...wished, ...(open.find((parcel) => parcel.returnId === returnId)?.says ?? [])];
}

export const issueRefund = defineTool({
  name: "issue_refund",
  description:
    "Request a refund, or a return, of one order or some of its items. Staff approve it.",
  risk: "consequential",
  input,
  async run({ order_id, reason, items, claimed_amount, instead, without_shipping }, context) {
    const { desk, tx, run, words } = context;
    const order = await findOwnOrder(tx, run.customerId, order_id);
    if (!order.ok) return refused(order);
    const { id: orderId, currency } = order.value;
    // Models fill the field with "none" or "false" when the customer named no amount.
    const figure = claimed_amount?.replace(/^[^\d-]+|\D+$/g, "");
    const claimedMinor = figure ? parseAmount(plainDecimal(figure), currency) : 0n;
    if (claimedMinor === null)
      return failed(
        "invalid_arguments",
        `claimed_amount: must be ${amountHint(currency)}, or be left out`,
      );
    const { conversationId, customerId, id: runId } = run;
    const origin = {
      actor: assistantActor(runId),
      source: "agent",
      conversationId,
      runId,
      customerWords: words,
    } as const;
    const requested = await requestRefund(desk, tx, run.settings, {
      customerId,
      orderId,
      reason,
      items,
      claimedMinor: claimedMinor || null,
      withoutShipping: without_shipping,
      wish: instead && { kind: instead },
      origin,
    });
    if (!requested.ok && requested.code === "unknown_line")
      return answerUnknownLine(context, requested, items ?? []);
    if (!requested.ok)
      return answerRefusal(
        requested,
        writtenAmounts(words).some((amount) => isAmount(amount, claimedMinor, currency)),
      );
    const { refund } = requested.value;
    await showCard(tx, { conversationId, runId, refundId: refund.id, createdAt: desk.clock.now() });
    const answer = answerRefund(requested.value, run.settings);
    return { ...answer, says: [...(answer.says ?? []), ...(await whatNext(refund, context))] };
  },
});
