import type { Desk } from "@/lib/desk/desk";
import { TOOL_NAMES } from "@/lib/desk/settings/schema";
import { maskCardNumbers } from "@/lib/domain/card-numbers";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { contradiction, makesClaims, type Records, withoutRules } from "@/lib/domain/reply-claims";
import { clip } from "@/lib/domain/words";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import { closingReply, sentencesOf } from "@/lib/runs/closing-reply";
import type { Reply } from "@/lib/runs/end-run";
import type { Ending, LiveRun } from "@/lib/runs/live-run";
import { latestRefunds, statusSentences } from "./refund-news";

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

async function faultIn(desk: Desk, run: LiveRun, text: string): Promise<string | null> {
  if (CALL_AS_TEXT.test(text)) return "holds a tool's name, or a call that could not be read";
  const rules = run.settings.policy.rules.map((rule) => rule.text);
  const ownWords = withoutRules(text, rules);
  return makesClaims(ownWords) ? contradiction(ownWords, await recordsFor(desk, run)) : null;
}

/**
 * The model's reply if the rows bear it out. Otherwise one that code writes from them, with the
 * model's kept for the trace.
 */
export async function checkedReply(
  desk: Desk,
  run: LiveRun,
  ending: Ending,
): Promise<{ ending: Ending; reply: Reply }> {
  // Masking leaves more than a quarter of any text, so a card number that this cut splits is never
  // shown.
  const opening = (ending.modelReply ?? "").trim().slice(0, 4 * MAX_MESSAGE_LENGTH);
  const text = clip(maskCardNumbers(opening), MAX_MESSAGE_LENGTH);
  const done = sentencesOf(run.steps);
  const fault = await faultIn(desk, run, text);
  if (!fault) return { ending, reply: { text, author: "assistant" } };
  const truths =
    done.length === 0 && run.taskClass === "refund_status"
      ? await statusSentences(desk.db, run.customerId)
      : done;
  const why = `the model's reply was withheld because it ${fault}`;
  const reason = truths.length > 0 ? "completed" : "handed_off";
  return {
    ending: {
      ...ending,
      reason,
      detail: reason === "completed" ? `Completed, but ${why}.` : `Handed to staff: ${why}.`,
    },
    reply: {
      text: truths.join(" ") || closingReply(reason, run.steps),
      author: "desk",
      withheld: text,
    },
  };
}
