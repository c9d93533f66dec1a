import type { PlannedCall } from "@/lib/agent/reading/calls";
import { parseReading, type Wish } from "@/lib/agent/reading/reading";
import type { StoredPlan } from "@/lib/agent/turns";
import type { Step } from "@/lib/db/types";
import { count, label } from "@/lib/domain/words";
import { isReading } from "@/lib/runs/journal";

export interface ReadingView {
  understood: string[];
  planned: string[];
}

function wishLine({ wants, items, except, reason, amount, topic, starts_at }: Wish): string {
  const details = [
    items.join(", "),
    except.length > 0 && `except ${except.join(", ")}`,
    reason && `reason: ${label(reason).toLowerCase()}`,
    amount && `asks for ${amount}`,
    topic,
    starts_at && `to ${starts_at}`,
  ].filter(Boolean);
  return details.length > 0 ? `${label(wants)}: ${details.join("; ")}` : label(wants);
}

function callLine({ name, arguments: { order_id, reason, items } }: PlannedCall): string {
  const details = [
    order_id && `order ${order_id}`,
    items && `${count(items.length, "line")}`,
    reason && label(reason).toLowerCase(),
  ].filter(Boolean);
  return details.length > 0 ? `Call ${name}: ${details.join(", ")}` : `Call ${name}`;
}

/** Null for any other step, and once the conversation's words have been removed. */
export function readingView(
  step: Pick<Step, "name" | "callId" | "arguments" | "result">,
): ReadingView | null {
  const reading = isReading(step) && parseReading(step.arguments);
  if (!reading || !step.result) return null;
  const plan: StoredPlan & { for_customer?: string } = JSON.parse(step.result);
  return {
    understood: [...reading.wishes.map(wishLine), `Language: ${reading.language ?? "not given"}`],
    planned: [
      ...plan.calls.map(callLine),
      ...(plan.for_customer ? [`Say: ${plan.for_customer}`] : []),
      ...(plan.needs_more ? ["Leave the rest to the agent, or to staff"] : []),
    ],
  };
}
