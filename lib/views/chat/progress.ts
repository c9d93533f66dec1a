import type { Step, Tx } from "@/lib/db/types";
import { TOOL_NAMES, type ToolName } from "@/lib/desk/settings/schema";
import { type Saying, saying } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";
import { parseArguments } from "@/lib/runs/tool-arguments";

const STEPS_SHOWN = 4;

type ToolStep = Pick<Step, "name" | "arguments" | "outcome">;

/**
 * Arguments are a model's text, so an id is repeated only once a tool has found that order on this
 * customer's account.
 */
function orderOf(step: ToolStep): Saying {
  if (step.outcome !== "ok") return saying("progress.your_order");
  const id = parseArguments(step.arguments ?? "")?.order_id;
  const isId = typeof id === "string" || typeof id === "number";
  return isId
    ? saying("progress.order", { order: clip(String(id), 40) })
    : saying("progress.your_order");
}

/**
 * What the assistant has been doing in this conversation, in our words. Null when no run is under
 * way.
 */
export async function chatProgress(tx: Tx, conversationId: string): Promise<Saying[] | null> {
  const run = await tx.run.findFirst({
    where: { conversationId, endedAt: null, model: { not: null } },
    orderBy: { id: "asc" },
    select: { id: true, state: true },
  });
  if (!run) return null;
  if (run.state === "queued") return [saying("progress.waiting")];
  const steps = await tx.step.findMany({
    where: { runId: run.id, kind: "tool", name: { in: [...TOOL_NAMES] } },
    select: { name: true, arguments: true, outcome: true },
    orderBy: { position: "desc" },
    take: STEPS_SHOWN,
  });
  const phrases = steps
    .toReversed()
    .map((step) => saying(`progress.${step.name as ToolName}`, { order: orderOf(step) }));
  return phrases.length > 0 ? phrases : [saying("progress.reading")];
}
