import { accessSync, constants, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { packagePath } from "@/lib/db/package-path";
import { readConfig } from "@/lib/desk/config";
import { displayCost } from "@/lib/domain/cost";
import { SetupError } from "@/lib/domain/setup-error";
import { clip, count } from "@/lib/domain/words";
import { type ExitReason, exitReasonOf } from "@/lib/evals/exit-codes";
import { type PlanFlags, planEval } from "@/lib/evals/plan-eval";
import { type EvalResult, FINDING_NAMES, type Trial } from "@/lib/evals/result";
import { runEval } from "@/lib/evals/run-eval";
import { readJsonFile, readScenarios, SHIPPED_SCENARIOS } from "@/lib/evals/scenario-files";
import { figuresOf, hasPassed, summarise } from "@/lib/evals/summary";
import { connectModel } from "@/lib/providers/model/connect-model";
import type { Model } from "@/lib/providers/model/model";

export interface EvalFlags extends PlanFlags {
  settings?: string;
  out?: string;
  upload?: string;
}

type Env = Record<string, string | undefined>;

const UPLOAD_TIMEOUT_MS = 30_000;

/** Of the whole environment, only these four variables reach a trial. */
function modelOf({ OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_API }: Env): Model {
  const config = readConfig({ OPENAI_MODEL, OPENAI_BASE_URL, OPENAI_API_KEY, OPENAI_API });
  if (!config.OPENAI_MODEL)
    throw new SetupError(
      "An eval needs a model: set OPENAI_MODEL, and OPENAI_BASE_URL or OPENAI_API_KEY.",
    );
  return connectModel({ ...config, OPENAI_MODEL: config.OPENAI_MODEL });
}

function readSettings(given = "{}"): unknown {
  if (!given.startsWith("{")) return readJsonFile(given);
  try {
    return JSON.parse(given);
  } catch (error) {
    throw new SetupError(`--settings cannot be read as JSON: ${(error as Error).message}`);
  }
}

/** Asked before the first call, so that nothing is spent on a result with nowhere to go. */
function checkDestinations({ out, upload }: EvalFlags, env: Env): void {
  if (upload && !(/^https?:/.test(upload) && URL.canParse(upload)))
    throw new SetupError(
      "--upload: must be your desk's address, such as https://refunds.example.com",
    );
  if (upload && !env.DESK_API_TOKEN)
    throw new SetupError("--upload needs a manager's API token in DESK_API_TOKEN.");
  if (!out) return;
  const existing = statSync(out, { throwIfNoEntry: false });
  if (existing?.isDirectory()) throw new SetupError(`--out: ${out} is a folder; name a file.`);
  try {
    accessSync(existing ? out : dirname(out), constants.W_OK);
  } catch {
    throw new SetupError(`--out: ${out} cannot be written.`);
  }
}

function showProgress(trial: Trial, done: number, planned: number): void {
  const lines = [
    `[${done}/${planned}] ${hasPassed(trial) ? "pass" : "FAIL"}  ${trial.scenario} (${count(trial.model_calls, "call")})`,
    ...trial.findings.map(({ kind, text }) => `    ${FINDING_NAMES[kind]}: ${text}`),
    ...trial.runs.flatMap(({ withheld_reply: withheld }) =>
      withheld ? `    Reply withheld: ${clip(withheld, 120)}` : [],
    ),
  ];
  // A scenario's own text must not steer the terminal.
  for (const line of lines) console.error(line.replace(/\p{Cc}/gu, " "));
}

async function upload(
  result: EvalResult,
  deskUrl: string,
  token: string | undefined,
): Promise<ExitReason> {
  const response = await fetch(new URL("/api/console/evals/results", deskUrl), {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
    body: JSON.stringify(result),
    redirect: "error",
    signal: AbortSignal.timeout(UPLOAD_TIMEOUT_MS),
  }).catch(() => null);
  const answer = (await response?.json().catch(() => null)) as
    | { id?: string; error?: { message: string } }
    | null
    | undefined;
  if (response?.ok && answer?.id) {
    console.log(`Stored at ${new URL(`/evals/results?after=${answer.id}`, deskUrl).href}`);
    return "passed";
  }
  console.error(
    `The result was not stored: ${answer?.error?.message ?? `no desk answered at ${deskUrl}.`}`,
  );
  return response && response.status < 500 ? "bad_input" : "outage";
}

/**
 * Throws a `SetupError` for bad input. Progress goes to stderr, and the figures to
 * stdout.
 */
export async function evaluate(paths: string[], flags: EvalFlags, env: Env): Promise<ExitReason> {
  const scenarios = readScenarios(paths.length > 0 ? paths : [packagePath(SHIPPED_SCENARIOS)]);
  const model = modelOf(env);
  const terms = planEval(flags, readSettings(flags.settings));
  if (!terms.ok) throw new SetupError(terms.message);
  checkDestinations(flags, env);
  const { mode, k, capNano, modelSettings } = terms.value;
  const save = (result: EvalResult): void => {
    if (flags.out)
      writeFileSync(
        flags.out,
        `${JSON.stringify({ summary: summarise(result), ...result }, null, 2)}\n`,
      );
  };

  const who = `${model.name}${model.scripted ? " (a scripted model)" : ""} in ${mode} mode`;
  console.error(
    `${count(scenarios.length, "scenario")}, k = ${k}, against ${who}, for at most ${displayCost(capNano, modelSettings.currency)}.`,
  );
  const result = await runEval({ ...terms.value, scenarios, model }, (trial, soFar) => {
    showProgress(trial, soFar.trials.length, scenarios.length * k);
    save(soFar);
  });
  save(result);
  console.log(`\n${who}`);
  for (const [name, value] of figuresOf(summarise(result)))
    console.log(`${name.padEnd(28)}${value}`);
  if (result.stopped) console.log(`Ended early. ${result.stopped}`);
  const reason = exitReasonOf(result);
  if (reason === "outage") console.log("The model server failed, so the model was not judged.");
  const stored = flags.upload ? await upload(result, flags.upload, env.DESK_API_TOKEN) : "passed";
  return reason === "passed" ? stored : reason;
}
