import { pricesOf } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { costOf, displayCost, toNano } from "@/lib/domain/cost";
import { count } from "@/lib/domain/words";
import { AGENT_PROMPT } from "./prompt";
import { enabledTools } from "./tools";
import { toolSpecs } from "./tools/specs";

/** A short message, and the record of one order or the rules. */
const ORDINARY_BYTES = 1500;

const CEILINGS = [
  ["cost", "a run"],
  ["customer_daily_cost", "a customer's day"],
  ["daily_cost", "the desk's day"],
] as const;

/** Says when a limit is below what a single ordinary call reserves. Null when all leave room. */
export function limitWarning(settings: Settings): string | null {
  const { mode, limits, model } = settings;
  if (mode === "guided") return null;
  const prompt = [AGENT_PROMPT, toolSpecs(enabledTools(settings), settings)];
  const inputTokens = Buffer.byteLength(JSON.stringify(prompt)) + ORDINARY_BYTES;
  const worst = { inputTokens, cachedTokens: 0, outputTokens: model.max_output_tokens };
  const tokens = Math.ceil((inputTokens + worst.outputTokens) / 100) * 100;
  const outcome = "so ordinary messages can stop before the model is called, and come to staff";
  if (limits.tokens < tokens)
    return `One model call reserves up to about ${count(tokens, "token")}, output cap included. The limit is ${limits.tokens.toLocaleString("en")}, ${outcome}.`;
  const prices = pricesOf(settings);
  const worstNano = prices ? costOf(worst, prices) : 0n;
  const [key, whose] = CEILINGS.find(([name]) => toNano(limits[name]) < worstNano) ?? [];
  if (!key) return null;
  const [reserved, most] = [worstNano, toNano(limits[key])].map((nano) =>
    displayCost(nano, model.currency),
  );
  return `One model call reserves up to about ${reserved}. The limit for ${whose} is ${most}, ${outcome}.`;
}
