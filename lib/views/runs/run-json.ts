import { z } from "zod";
import type { Run, Step, Tx } from "@/lib/db/types";
import { formatCost } from "@/lib/domain/cost";
import { id, pageQuery } from "@/lib/domain/input/fields";
import { beforeCursor, newestFirst, type Page, toPage } from "@/lib/domain/page";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { STOP_REASONS } from "@/lib/domain/stop-reasons";

const modelStepSchema = z.object({
  kind: z.literal("model"),
  outcome: z.string().nullable(),
  input_tokens: z.int(),
  cached_tokens: z.int(),
  output_tokens: z.int(),
  reserved: z.string(),
  cost: z.string(),
  cost_estimated: z.boolean(),
  duration_ms: z.int(),
  provider_request_id: z.string().nullable(),
});

const toolStepSchema = z.object({
  kind: z.literal("tool"),
  name: z.string(),
  called_by: z.enum(["model", "code"]),
  /** The model's raw text where that was not JSON. */
  arguments: z.unknown(),
  result: z.unknown(),
  outcome: z.string().nullable(),
  duration_ms: z.int(),
});

export const runJsonSchema = z.object({
  id: z.string(),
  conversation_id: z.string(),
  mode: z.string(),
  task_class: z.string(),
  model: z.string().nullable(),
  scripted: z.boolean(),
  stop_reason: z.enum(STOP_REASONS).nullable(),
  stop_detail: z.string().nullable(),
  partial: z.boolean(),
  reply: z.string().nullable(),
  cost: z.string(),
  cost_currency: z.string(),
  cost_estimated: z.boolean(),
  input_tokens: z.int(),
  output_tokens: z.int(),
  settings_version: z.int(),
  limits_owner: z.string(),
  created_at: z.iso.datetime(),
  ended_at: z.iso.datetime().nullable(),
  steps: z.array(z.discriminatedUnion("kind", [modelStepSchema, toolStepSchema])),
});

export type RunJson = z.infer<typeof runJsonSchema>;

function parsedOrRaw(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return text;
  }
}

function stepJson(step: Step): RunJson["steps"][number] {
  const common = { outcome: step.outcome, duration_ms: step.durationMs };
  if (step.kind === "tool") {
    const called_by = step.callId === null ? "code" : "model";
    return {
      kind: "tool",
      name: step.name ?? "",
      called_by,
      arguments: parsedOrRaw(step.arguments),
      result: parsedOrRaw(step.result),
      ...common,
    };
  }
  return {
    kind: "model",
    input_tokens: step.inputTokens,
    cached_tokens: step.cachedTokens,
    output_tokens: step.outputTokens,
    reserved: formatCost(step.reservedNano),
    cost: formatCost(step.costNano),
    cost_estimated: step.charge === "estimated",
    provider_request_id: step.providerRequestId,
    ...common,
  };
}

function runJson(run: Run & { steps: Step[] }): RunJson {
  return {
    id: run.id,
    conversation_id: run.conversationId,
    mode: run.mode,
    task_class: run.taskClass,
    model: run.model,
    scripted: run.scripted,
    stop_reason: run.stopReason,
    stop_detail: run.stopDetail,
    partial: run.partial,
    reply: run.reply,
    cost: formatCost(run.costNano),
    cost_currency: run.currency,
    cost_estimated: run.costEstimated,
    input_tokens: run.inputTokens,
    output_tokens: run.outputTokens,
    settings_version: run.settingsVersion,
    limits_owner: run.limitsOwner,
    created_at: run.createdAt.toISOString(),
    ended_at: run.endedAt?.toISOString() ?? null,
    steps: run.steps.map(stepJson),
  };
}

const withSteps = { steps: { orderBy: { position: "asc" } } } as const;

export const runsQuery = pageQuery.extend({
  conversation_id: id.optional(),
  stop_reason: z.enum(STOP_REASONS).optional(),
});

export async function listRuns(tx: Tx, query: z.infer<typeof runsQuery>): Promise<Page<RunJson>> {
  const where = {
    conversationId: query.conversation_id,
    stopReason: query.stop_reason,
    ...beforeCursor(query),
  };
  return toPage(
    await tx.run.findMany({ where, include: withSteps, ...newestFirst(query) }),
    query,
    runJson,
  );
}

export async function getRun(tx: Tx, runId: string): Promise<Result<RunJson>> {
  const run = await tx.run.findUnique({ where: { id: runId }, include: withSteps });
  return run
    ? ok(runJson(run))
    : refuse("not_found", "run_not_found", `There is no run "${runId}".`);
}
