import { z } from "zod";
import type { CaseKind } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { decisionNote } from "@/lib/refunds/decision";
import { concludeTask, lockOpenTask } from "./lock-case";

export const conclusionInput = z.object({
  case_id: id,
  task_id: id.optional(),
  outcome: z.enum(["agreed", "disagreed", "resolved"]),
  note: decisionNote,
});

/**
 * Every other kind closes only with its refund, mail, change or conversation, so that none is left
 * waiting unseen.
 */
const OUTCOMES: Partial<Record<CaseKind, string[]>> = {
  declined: ["agreed"],
  review: ["agreed", "disagreed"],
  failed_payout: ["resolved"],
};

export function concludeCase(
  desk: Desk,
  staff: StaffActor,
  input: z.infer<typeof conclusionInput>,
): Promise<Result<null>> {
  const { outcome, note } = input;
  return desk.db.$transaction(async (tx) => {
    const open = await lockOpenTask(tx, input.case_id, input.task_id);
    if (!open.ok) return open;
    if (!OUTCOMES[open.value.kind]?.includes(outcome))
      return refuse(
        "invalid",
        "wrong_outcome",
        `This kind of case cannot be closed as "${outcome}".`,
      );
    if (outcome !== "agreed" && !note)
      return refuse("invalid", "invalid_input", "note: is required");
    await concludeTask(tx, staff, open.value, { outcome, note, at: desk.clock.now() });
    return ok(null);
  });
}
