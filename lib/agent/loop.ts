import type { Desk } from "@/lib/desk/desk";
import type { Ending, LiveRun } from "@/lib/runs/live-run";
import { callModel } from "./call-model";
import { conclusion } from "./conclusion";
import { loadHistory } from "./history";
import { runTool } from "./run-tool";
import type { Session } from "./session";
import { enabledTools } from "./tools";
import { nextToolCall } from "./turns";

/**
 * One loop for every mode. Each pass reads the journal and adds one step to it, so a run that
 * another process began goes on from where it was, and repeats nothing.
 */
export async function runLoop(desk: Desk, run: LiveRun, lost: AbortSignal): Promise<Ending> {
  const session: Session = {
    desk,
    run,
    lost,
    tools: enabledTools(run.settings),
    ...(await loadHistory(desk.db, run)),
  };
  for (;;) {
    const call = nextToolCall(session);
    const ending = call
      ? await runTool(session, call)
      : ((await conclusion(session)) ?? (await callModel(session)));
    if (ending) return ending;
  }
}
