import type { z } from "zod";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { ToolName } from "@/lib/desk/settings/schema";
import type { Refusal } from "@/lib/domain/result";
import { type Saying, saying, saysOf } from "@/lib/domain/saying";
import type { ToolOutcome } from "@/lib/runs/journal";
import type { LiveRun } from "@/lib/runs/live-run";

export interface ToolContext {
  desk: Desk;
  /** For a write, the transaction that also stores its step. */
  tx: Tx;
  /** The customer is `run.customerId`, from the login. No tool takes one as an argument. */
  run: LiveRun;
  /** The customer's message. */
  words: string;
}

export interface ToolAnswer {
  outcome: ToolOutcome;
  /** What the model is told. */
  result: Record<string, unknown>;
  /** What the customer is told. The model reads it too, in English, as `for_customer`. */
  says?: Saying[];
  refundId?: string;
}

export interface Tool<Input = unknown> {
  name: ToolName;
  description: string;
  /**
   * `read` changes nothing. `reversible` runs at once. `consequential` only ever proposes: a person
   * decides.
   */
  risk: "read" | "reversible" | "consequential";
  input: z.ZodType<Input>;
  run(input: Input, context: ToolContext): Promise<ToolAnswer>;
}

/** Marks an argument that code works out from a reading. No model is offered it. */
export const FROM_READING = { fromReading: true };

export function defineTool<Input>(tool: Tool<Input>): Tool<Input> {
  return tool;
}

export function failed(code: string, message: string): ToolAnswer {
  return { outcome: "error", result: { error: { code, message } } };
}

export function refused({ code, message }: Refusal): ToolAnswer {
  return { ...failed(code, message), outcome: "refused" };
}

/** A true "no" from the policy or the record: an answer to pass on, not a mistake to mend. */
export function notDue(refusal: Refusal): ToolAnswer {
  return {
    outcome: "not_due",
    result: { status: "not_due" },
    says: [...saysOf(refusal), saying("run.ask_for_person")],
  };
}
