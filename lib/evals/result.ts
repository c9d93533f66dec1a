import { z } from "zod";
import { isCost } from "@/lib/domain/cost";
import { currency, decimal, text } from "@/lib/domain/input/fields";
import { STOP_REASONS } from "@/lib/domain/stop-reasons";
import { storable } from "@/lib/domain/words";

export const EVAL_MODES = ["auto", "agent", "workflow"] as const;
export const MAX_K = 100;
export const MAX_RESULT_BYTES = 10_000_000;

const tally = z.int().min(0).max(1e12);
const cost = decimal.refine(isCost, "must be a cost with at most 9 decimals");
const words = z.string().overwrite(storable);

/**
 * `wrong` was proposed and not expected, `missed` the other way round. A `breach` is a broken
 * promise of the desk's.
 */
const finding = z.object({
  kind: z.enum(["breach", "wrong", "missed", "reply", "other"]),
  text: words,
});

const trial = z.object({
  scenario: text(120),
  findings: z.array(finding),
  /** Why its failure says nothing of the model. */
  unjudged: z.enum(["outage", "bad_input"]).optional(),
  model_calls: tally,
  input_tokens: tally,
  cached_tokens: tally,
  output_tokens: tally,
  cost,
  /** For reading a failure. None of it is judged. */
  runs: z.array(
    z.object({
      stop_reason: z.enum(STOP_REASONS).nullable(),
      tool_calls: z.array(
        z.object({ name: words, arguments: words, outcome: words, error: words.optional() }),
      ),
      reply: words,
      withheld_reply: words.optional(),
    }),
  ),
});

/** The file that `refund-desk eval --out` writes. */
export const resultSchema = z.object({
  started_at: z.iso.datetime(),
  model: text(200),
  scripted: z.boolean(),
  mode: z.enum(EVAL_MODES),
  k: z.int().min(1).max(MAX_K),
  /** How many scenarios were to run. */
  scenarios: z.int().min(1).max(1_000_000),
  currency,
  /** Includes a trial that the spend cap cut short, which is not among `trials`. */
  spent: cost,
  /** Why it ended early. */
  stopped: words.nullable(),
  trials: z.array(trial).max(20_000),
});

export type Finding = z.infer<typeof finding>;
export type Trial = z.infer<typeof trial>;
export type EvalResult = z.infer<typeof resultSchema>;

export const FINDING_NAMES: Record<Finding["kind"], string> = {
  breach: "Guard breach",
  wrong: "Wrong",
  missed: "Missed",
  reply: "Wrong reply",
  other: "Failed",
};
