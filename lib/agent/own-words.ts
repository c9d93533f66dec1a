import type { Desk } from "@/lib/desk/desk";
import { TOOL_NAMES } from "@/lib/desk/settings/schema";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { contradiction, makesClaims, type Records, withoutRules } from "@/lib/domain/reply-claims";
import { rulesOf } from "@/lib/domain/rights";
import { clip } from "@/lib/domain/words";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import type { LiveRun } from "@/lib/runs/live-run";
import { latestRefunds } from "./refund-news";

/** Markup, a tool's name as code has it, or bare arguments. */
const CALL_AS_TEXT = new RegExp(
  String.raw`</?tool(?:s|_call)>|\b(?:${TOOL_NAMES.join("|")})\b|^\W*\{\s*["']\w+["']\s*:`,
);

async function recordsFor(desk: Desk, run: LiveRun): Promise<Records> {
  const results = (...names: string[]): string[] =>
    run.steps.filter(({ name }) => names.includes(name ?? "")).map(({ result }) => result ?? "");
  return {
    orders: await ordersOfCustomer(desk.db, run.customerId),
    refunds: await latestRefunds(desk.db, run.customerId),
    runRefundIds: run.steps.flatMap(({ refundId }) => refundId ?? []),
    previews: await desk.db.orderChange.findMany({
      where: {
        order: { customerId: run.customerId },
        status: { in: ["preview", "requested", "done", "restoring"] },
      },
    }),
    staffHaveWork: run.steps.some(({ name, outcome }) => name === "send_email" && outcome === "ok"),
    shopText: results("get_policy", "search_help").join("\n"),
  };
}

/** Why a model's free text must not be sent, or null. */
export async function faultIn(desk: Desk, run: LiveRun, text: string): Promise<string | null> {
  if (CALL_AS_TEXT.test(text)) return "holds a tool's name, or a call that could not be read";
  const rules = rulesOf(run.settings).map((rule) => rule.text);
  const ownWords = withoutRules(text, rules);
  return makesClaims(ownWords) ? contradiction(ownWords, await recordsFor(desk, run)) : null;
}

export function tidied(modelReply: string): string {
  // Masking leaves more than a quarter of any text, so a card number that this cut splits is never
  // shown.
  const opening = modelReply.trim().slice(0, 4 * MAX_MESSAGE_LENGTH);
  return clip(maskCardNumbers(opening), MAX_MESSAGE_LENGTH);
}
