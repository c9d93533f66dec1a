import type { Step, Tx } from "@/lib/db/types";
import type { ToolName } from "@/lib/desk/settings/schema";
import { clip } from "@/lib/domain/words";
import { parseArguments } from "@/lib/runs/tool-arguments";

const STEPS_SHOWN = 4;

const PHRASES: Record<ToolName, (order: string) => string> = {
  list_orders: () => "Looking at your orders",
  get_order: (order) => `Looking up ${order}`,
  get_policy: () => "Reading the refund policy",
  search_help: () => "Searching the help pages",
  add_note: () => "Making a note for our staff",
  hand_off: () => "Passing this to our staff",
  issue_refund: (order) => `Checking a refund for ${order}`,
  send_email: () => "Drafting an email",
  cancel_order: (order) => `Checking whether ${order} can be cancelled`,
  change_booking: (order) => `Checking whether ${order} can be moved`,
};

type ToolStep = Pick<Step, "name" | "arguments" | "outcome">;

/**
 * Arguments are a model's text, so an id is repeated only once a tool has found that order on this
 * customer's account.
 */
function orderOf(step: ToolStep): string {
  if (step.outcome !== "ok") return "your order";
  const id = parseArguments(step.arguments ?? "")?.order_id;
  const isId = typeof id === "string" || typeof id === "number";
  return isId ? `order ${clip(String(id), 40)}` : "your order";
}

/**
 * What the assistant has been doing in this conversation, in our words. Null when no run is under
 * way.
 */
export async function chatProgress(tx: Tx, conversationId: string): Promise<string[] | null> {
  const run = await tx.run.findFirst({
    where: { conversationId, endedAt: null, model: { not: null } },
    orderBy: { id: "asc" },
    select: { id: true },
  });
  if (!run) return null;
  const steps = await tx.step.findMany({
    where: { runId: run.id, kind: "tool", name: { in: Object.keys(PHRASES) } },
    select: { name: true, arguments: true, outcome: true },
    orderBy: { position: "desc" },
    take: STEPS_SHOWN,
  });
  const phrases = steps.toReversed().map((step) => PHRASES[step.name as ToolName](orderOf(step)));
  return phrases.length > 0 ? [...new Set(phrases)] : ["Reading your message"];
}
