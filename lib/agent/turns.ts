import type { Step } from "@/lib/db/types";
import type { AssistantMessage } from "@/lib/providers/model/model";
import { isReading } from "@/lib/runs/journal";
import type { PlannedCall } from "./reading/calls";
import type { Session } from "./session";

/** A model step's outcome when the server answered. Any other outcome is a failure's code. */
const ANSWERED = ["ok", "cut_off", "declined", "empty", "overran"] as const;

export type Answered = (typeof ANSWERED)[number];

/** One answer of the model's, and the tool steps that have followed it. */
export interface Turn {
  outcome: Answered;
  message: AssistantMessage;
  results: Step[];
}

export interface PendingCall {
  /** Null when code makes the call. */
  callId: string | null;
  name: string;
  arguments: string;
  cutOff: boolean;
}

/** The reading's step holds its plan, so that a run which is taken up makes the same calls. */
export interface StoredPlan {
  calls: PlannedCall[];
  needs_more: boolean;
}

/** Null unless the model answered with a reading. */
export function planOf({ results: [first] }: Turn): StoredPlan | null {
  return first && isReading(first) ? JSON.parse(first.result ?? "{}") : null;
}

/** What `workflow` and `auto` look up before their first call. */
const FETCHED_BY_CODE = ["list_orders", "get_policy"];

export function turnsOf(steps: Step[]): Turn[] {
  const turns: Turn[] = [];
  for (const step of steps) {
    const outcome = ANSWERED.find((answered) => answered === step.outcome);
    if (step.kind === "tool") turns.at(-1)?.results.push(step);
    else if (outcome)
      turns.push({ outcome, message: JSON.parse(step.result ?? "{}"), results: [] });
  }
  return turns;
}

/** The first call that has no stored result. A turn's calls run one at a time, in order. */
export function nextToolCall({ run, tools }: Session): PendingCall | null {
  const toFetch =
    run.mode === "agent"
      ? []
      : FETCHED_BY_CODE.filter((name) => tools.some((tool) => tool.name === name));
  const name = toFetch[run.steps.length];
  if (name) return { callId: null, name, arguments: "{}", cutOff: false };
  const turn = turnsOf(run.steps).at(-1);
  if (turn?.outcome !== "ok" && turn?.outcome !== "cut_off") return null;
  const planned = planOf(turn)?.calls[turn.results.length - 1];
  if (planned)
    return {
      ...planned,
      callId: null,
      arguments: JSON.stringify(planned.arguments),
      cutOff: false,
    };
  const call = turn.message.tool_calls?.[turn.results.length];
  return call ? { callId: call.id, ...call.function, cutOff: turn.outcome === "cut_off" } : null;
}
