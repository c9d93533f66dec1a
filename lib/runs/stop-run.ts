import { audit } from "@/lib/db/audit";
import type { Run } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { closingReply } from "./closing-reply";
import { endRun } from "./end-run";
import { loadSteps } from "./journal";

/**
 * Ends a run at once, in whichever process it is. Its worker loses the lease, so it can call and
 * write nothing more.
 */
export function stopRun(desk: Desk, staff: StaffActor, runId: string): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const [run] = await tx.$queryRaw<
      Run[]
    >`SELECT * FROM "Run" WHERE id = ${runId} FOR NO KEY UPDATE`;
    if (!run) return refuse("not_found", "run_not_found", `There is no run "${runId}".`);
    if (run.state === "ended")
      return refuse("conflict", "already_ended", "That run has already ended.");
    const settings = await currentSettings(tx);
    const says = closingReply("stopped", await loadSteps(tx, runId), settings, desk.clock.now());
    await endRun(
      desk,
      tx,
      { ...run, settings },
      { reason: "stopped", detail: `Stopped by ${staff.name}.` },
      { says },
    );
    await audit(tx, {
      at: desk.clock.now(),
      actor: staff,
      action: "run.stopped",
      subjectId: runId,
    });
    return ok(null);
  });
}
