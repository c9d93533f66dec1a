import { z } from "zod";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { isRecord } from "@/lib/desk/settings/merge-patch";
import { pricesOf } from "@/lib/desk/settings/read";
import { settingsSchema } from "@/lib/desk/settings/schema";
import { isCost, toNano } from "@/lib/domain/cost";
import { decimal } from "@/lib/domain/input/fields";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { EVAL_MODES, MAX_K } from "./result";
import type { EvalPlan } from "./run-eval";
import { overDefaults } from "./scenario";

/** With `mode` and `model`, the settings that bear on a run. */
export const RUN_SETTINGS = ["shop", "policy", "limits", "tools"] as const;

const K_HINT = `must be a whole number from 1 to ${MAX_K}`;
const cost = decimal.refine(isCost, "must have at most 9 decimals");

const flagsSchema = z.object({
  "--mode": z.enum(EVAL_MODES, "must be auto, agent or workflow"),
  "--k": z.coerce.number(K_HINT).int(K_HINT).min(1, K_HINT).max(MAX_K, K_HINT),
  "--max-cost": cost,
  "--input-price": cost.optional(),
  "--cached-input-price": cost.optional(),
  "--output-price": cost.optional(),
});

export interface PlanFlags {
  mode?: string;
  k: string;
  maxCost: string;
  inputPrice?: string;
  cachedInputPrice?: string;
  outputPrice?: string;
}

/**
 * `shopSettings` is what `GET /api/v1/settings` answers, or a part of it. Only what bears on a run
 * is taken. Flags win over it.
 */
export function planEval(
  given: PlanFlags,
  shopSettings: unknown = {},
): Result<Omit<EvalPlan, "scenarios" | "model">> {
  if (!isRecord(shopSettings))
    return refuse("invalid", "invalid_input", "--settings: must hold a JSON object");
  const { version: _version, author: _author, ...patch } = shopSettings;
  // A merge patch drops a null, and an unset price is one.
  const model = {
    ...DEFAULT_SETTINGS.model,
    ...(isRecord(patch.model) && patch.model),
    paused: false,
  };
  const taken = ["mode", ...RUN_SETTINGS].flatMap((key) =>
    key in patch ? [[key, patch[key]]] : [],
  );
  const unknown = Object.keys(patch).find((key) => !Object.hasOwn(DEFAULT_SETTINGS, key));
  if (unknown)
    return refuse("invalid", "invalid_input", `--settings: there is no setting "${unknown}"`);
  const overrides = Object.fromEntries(taken) as object;
  const settings = parse(settingsSchema, { ...overDefaults(overrides), model });
  if (!settings.ok) return { ...settings, message: `--settings: ${settings.message}` };

  const flags = parse(flagsSchema, {
    "--mode": given.mode ?? settings.value.mode,
    "--k": given.k,
    "--max-cost": given.maxCost,
    "--input-price": given.inputPrice,
    "--cached-input-price": given.cachedInputPrice,
    "--output-price": given.outputPrice,
  });
  if (!flags.ok) return flags;
  const saved = settings.value.model;
  const modelSettings = {
    ...saved,
    input_per_million: flags.value["--input-price"] ?? saved.input_per_million,
    cached_input_per_million: flags.value["--cached-input-price"] ?? saved.cached_input_per_million,
    output_per_million: flags.value["--output-price"] ?? saved.output_per_million,
  };
  if (!pricesOf({ ...settings.value, model: modelSettings })) {
    return refuse(
      "invalid",
      "no_price",
      "The spend cap needs prices: give --input-price and --output-price, for a million tokens. 0 means free.",
    );
  }
  return ok({
    mode: flags.value["--mode"],
    k: flags.value["--k"],
    capNano: toNano(flags.value["--max-cost"]),
    modelSettings,
    overrides,
  });
}
