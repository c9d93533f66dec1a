import { isDatabaseDown } from "@/lib/db/faults";
import type { Step, Tx } from "@/lib/db/types";
import { inEnglish } from "@/lib/desk/languages";
import { SECOND_MS } from "@/lib/domain/clock";
import { parse } from "@/lib/domain/input/parse";
import { count } from "@/lib/domain/words";
import { draftStep, loadSteps, storeToolStep } from "@/lib/runs/journal";
import { callLimit, limitBeforeAnyTool, timeLeftMs } from "@/lib/runs/limits";
import { type Ending, LEASE_LOST } from "@/lib/runs/live-run";
import { parseArguments } from "@/lib/runs/tool-arguments";
import type { Session } from "./session";
import { whenAborted, withTimeLimit } from "./time-limit";
import { failed, type Tool, type ToolAnswer } from "./tools/define-tool";
import type { PendingCall } from "./turns";
import { limitAfterWrite } from "./write-limits";

/** `stored` once the step is in the journal. `ending` when the call also ends the run. */
interface Attempt {
  step: Step;
  stored?: boolean;
  ending?: Ending;
}

type ToStep = (answer: ToolAnswer) => Step;

/** Thrown to undo a write. Null leaves the answer to whoever holds the time limit. */
class Rollback extends Error {
  constructor(readonly ending: Ending | null) {
    super("rolled back");
  }
}

function refusedBy(ending: Ending, toStep: ToStep): Attempt {
  return { step: toStep({ ...failed(ending.reason, ending.detail), outcome: "refused" }), ending };
}

/**
 * The effect and its step commit together, and only within the run's limits and under its lease.
 */
function write(
  session: Session,
  tool: Tool,
  call: (tx: Tx) => Promise<ToolAnswer | null>,
  toStep: ToStep,
  signal: AbortSignal,
): Promise<Attempt> {
  return session.desk.db.$transaction(async (tx) => {
    const answer = await call(tx);
    if (!answer) throw new Rollback(null);
    const limit = answer.outcome === "ok" ? await limitAfterWrite(session, tx, tool) : null;
    if (limit) throw new Rollback(limit);
    const step = toStep(answer);
    if (signal.aborted || !(await storeToolStep(tx, session.run, step))) throw new Rollback(null);
    return { step, stored: true };
  });
}

async function execute(
  session: Session,
  tool: Tool,
  input: unknown,
  toStep: ToStep,
  signal: AbortSignal,
): Promise<Attempt | null> {
  const { desk, run, words } = session;
  const call = (tx: Tx): Promise<ToolAnswer | null> =>
    Promise.race([tool.run(input, { desk, tx, run, words }), whenAborted(signal)]);
  try {
    if (tool.risk !== "read")
      return await Promise.race([write(session, tool, call, toStep, signal), whenAborted(signal)]);
    const answer = await call(desk.db);
    return answer && { step: toStep(answer) };
  } catch (fault) {
    if (fault instanceof Rollback) return fault.ending && refusedBy(fault.ending, toStep);
    if (isDatabaseDown(fault)) throw fault;
    desk.log.error({ fault, run: run.id, tool: tool.name }, "a tool failed");
    return {
      step: toStep(
        failed("tool_failed", "The tool failed, and changed nothing. Try once more, or hand off."),
      ),
    };
  }
}

async function attempt(session: Session, call: PendingCall, toStep: ToStep): Promise<Attempt> {
  const { desk, run, tools, lost } = session;
  const isFetch = !run.steps.some(({ kind }) => kind === "model");
  const limit = isFetch ? null : callLimit(run, call.name);
  if (limit) return refusedBy(limit, toStep);
  const error = (code: string, message: string): Attempt => ({
    step: toStep(failed(code, message)),
  });
  if (call.cutOff)
    return error(
      "cut_off",
      "Your answer was cut off at the output limit, so none of its calls ran. Call again, more briefly.",
    );
  const tool = tools.find(({ name }) => name === call.name);
  if (!tool)
    return error(
      "unknown_tool",
      `There is no such tool. The tools are: ${tools.map(({ name }) => name).join(", ")}.`,
    );
  const given = parseArguments(call.arguments);
  if (!given) return error("invalid_json", "The arguments were not a valid JSON object.");
  const input = parse(tool.input, given);
  if (!input.ok) return error("invalid_arguments", input.message);

  const { tool_seconds: seconds } = run.settings.limits;
  const limitMs = Math.min(seconds * SECOND_MS, timeLeftMs(run, desk.clock.now()));
  const done = await withTimeLimit(desk.clock, limitMs, lost, (signal) =>
    execute(session, tool, input.value, toStep, signal),
  );
  return (
    done ??
    error(
      "timeout",
      `The tool did not answer within ${count(seconds, "second")}, and changed nothing.`,
    )
  );
}

/**
 * The one way that any tool runs: the guards depend on its risk class, so a new tool cannot skip
 * them.
 */
export async function runTool(session: Session, call: PendingCall): Promise<Ending | null> {
  const { desk, run } = session;
  const startedAt = desk.clock.now();
  const limit = limitBeforeAnyTool(run, startedAt);
  if (limit) return limit;
  const draft = draftStep(run, {
    kind: "tool",
    startedAt,
    name: call.name,
    callId: call.callId,
    arguments: call.arguments,
  });
  const { step, stored, ending } = await attempt(
    session,
    call,
    ({ outcome, result, says = null, refundId = null }) => {
      const told = says && { for_customer: inEnglish(says, run.settings) };
      return {
        ...draft,
        outcome,
        refundId,
        says: says as Step["says"],
        result: JSON.stringify({ ...result, ...told }),
        durationMs: desk.clock.now().getTime() - startedAt.getTime(),
      };
    },
  );
  if (stored || (await storeToolStep(desk.db, run, step, { changedNothing: true })))
    run.steps.push(step);
  else {
    // Either the lease is gone, or a write committed just as its time ran out. Then its own step is
    // the truth.
    const committed = (await loadSteps(desk.db, run.id))[step.position];
    if (!committed) return LEASE_LOST;
    run.steps.push(committed);
  }
  desk.log.debug(
    {
      run: run.id,
      tool: session.tools.find(({ name }) => name === call.name)?.name,
      outcome: step.outcome,
    },
    "tool ran",
  );
  return ending ?? null;
}
