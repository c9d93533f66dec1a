import { z } from "zod";
import type { Refund } from "@/lib/db/types";
import { assistantActor } from "@/lib/domain/actor";
import { looseId, text } from "@/lib/domain/input/fields";
import { amountHint, formatAmount, parseAmount } from "@/lib/domain/money";
import type { Refusal } from "@/lib/domain/result";
import { isAmount, plainDecimal, writtenAmounts } from "@/lib/domain/written-amounts";
import { findOwnOrder, ordersOfCustomer } from "@/lib/orders/own-orders";
import { parsedJson } from "@/lib/providers/model/answer-parts";
import { itemsOf, ruleOf } from "@/lib/refunds/refund-json";
import { requestRefund } from "@/lib/refunds/request-refund";
import { refundSentence } from "@/lib/refunds/tell-customer";
import { showCard } from "@/lib/threads/show-card";
import { statusSentences } from "../refund-news";
import {
  defineTool,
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
});

/** A question about an earlier refund opens none, whatever the model makes of it. */
async function answerWithStatus({ tx, run }: ToolContext): Promise<ToolAnswer> {
  const news = await statusSentences(tx, run.customerId);
  if (news.length === 0)
    return notDue(
      "We have no earlier refund request from you on record, and I have not opened one. To ask for a refund, say which order and why.",
    );
  return {
    outcome: "already_done",
    result: { status: "no_new_refund", for_customer: news.join(" ") },
  };
}

/** A figure that is too high is explained to the customer only if it was theirs. */
function answerRefusal(refusal: Refusal, theirFigure: boolean): ToolAnswer {
  if (["not_due", "nothing_left", "asked_by_another"].includes(refusal.code))
    return notDue(refusal.message);
  const answer = refused(refusal);
  if (refusal.code !== "claim_too_high") return answer;
  const more = theirFigure
    ? { for_customer: refusal.message }
    : { next: "That figure is not in the customer's message. Call again without claimed_amount." };
  return { ...answer, result: { ...answer.result, ...more } };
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

function answerRefund(refund: Refund, repeat: boolean): ToolAnswer {
  const rule = ruleOf(refund);
  const lead = repeat
    ? "That was already requested, so nothing new was opened."
    : "I have requested a refund.";
  const tail = repeat
    ? "If you mean further units, confirm that in the refund form."
    : `The rule says: "${rule?.text}"`;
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
      for_customer: `${lead} ${refundSentence(refund)} ${tail}`,
    },
  };
}

export const issueRefund = defineTool({
  name: "issue_refund",
  description:
    "Request a refund, or a return, of one order or some of its items. Staff approve it.",
  risk: "consequential",
  input,
  async run({ order_id, reason, items, claimed_amount }, context) {
    const { desk, tx, run, words } = context;
    const order = await findOwnOrder(tx, run.customerId, order_id);
    if (!order.ok) return refused(order);
    if (run.taskClass === "refund_status") return answerWithStatus(context);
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
      origin,
    });
    if (!requested.ok && requested.code === "unknown_line")
      return answerUnknownLine(context, requested, items ?? []);
    if (!requested.ok)
      return answerRefusal(
        requested,
        writtenAmounts(words).some((amount) => isAmount(amount, claimedMinor, currency)),
      );
    const { refund, repeat } = requested.value;
    await showCard(tx, { conversationId, runId, refundId: refund.id, createdAt: desk.clock.now() });
    return answerRefund(refund, repeat);
  },
});
