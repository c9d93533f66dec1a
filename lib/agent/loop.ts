import type { Desk } from "@/lib/desk/desk";
import type { Ending, LiveRun } from "@/lib/runs/live-run";
import { callModel } from "./call-model";
import { conclusion } from "./conclusion";
import { loadHistory } from "./history";
import { loadScope } from "./reading/scope";
import { newReading, takeReading } from "./reading/step";
import { runTool } from "./run-tool";
import type { Session } from "./session";
import { enabledTools } from "./tools";
import { nextToolCall } from "./turns";

async function nextStep(session: Session): Promise<Ending | null> {
  const call = nextToolCall(session);
  if (call) return runTool(session, call);
  const reading = newReading(session);
  if (reading) return takeReading(session, reading);
  return (await conclusion(session)) ?? callModel(session);
}

/**
 * One loop for every mode. Each pass reads the journal and adds one step to it, so a run that
 * another process began goes on from where it was, and repeats nothing.
 */
export async function runLoop(desk: Desk, run: LiveRun, lost: AbortSignal): Promise<Ending> {
  const said = await loadHistory(desk.db, run);
  const session: Session = {
    desk,
    run,
    lost,
    tools: enabledTools(run.settings),
    scope: await loadScope(desk, run, said),
    ...said,
  };
  for (;;) {
    const ending = await nextStep(session);
    if (ending) return ending;
  }
}
