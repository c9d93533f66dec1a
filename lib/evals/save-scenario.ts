import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import { isRecord } from "@/lib/desk/settings/merge-patch";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { reviewedScenario } from "./reviewed-scenario";
import { parseScenario } from "./scenario";

const MAX_SAVED_SCENARIOS = 500;

function readObject(json: string): Result<object> {
  try {
    const value: unknown = JSON.parse(json);
    return isRecord(value)
      ? ok(value)
      : refuse("invalid", "invalid_json", "The scenario must be a JSON object.");
  } catch (error) {
    return refuse(
      "invalid",
      "invalid_json",
      `The scenario is not valid JSON: ${(error as Error).message}`,
    );
  }
}

/** Stores what the manager reviewed, if the command could run it. */
export async function saveScenario(
  desk: Desk,
  staff: StaffActor,
  { name, json }: z.infer<typeof reviewedScenario>,
): Promise<Result<null>> {
  const body = readObject(json);
  if (!body.ok) return body;
  const written = Object.assign({ name }, body.value, { name });
  const checked = parseScenario(written);
  if (!checked.ok) return checked;
  return desk.db.$transaction(async (tx) => {
    if ((await tx.savedScenario.count()) >= MAX_SAVED_SCENARIOS)
      return refuse(
        "conflict",
        "too_many_scenarios",
        `The desk holds at most ${MAX_SAVED_SCENARIOS} scenarios. Download them, and delete some.`,
      );
    const row = {
      id: newId("scn"),
      name,
      text: JSON.stringify(written, null, 2),
      author: staff.name,
      createdAt: desk.clock.now(),
    };
    const { count } = await tx.savedScenario.createMany({ data: [row], skipDuplicates: true });
    if (count === 0)
      return refuse("conflict", "name_taken", "A saved scenario already has that name.");
    await audit(tx, {
      at: row.createdAt,
      actor: staff,
      action: "scenario.saved",
      subjectId: row.id,
    });
    return ok(null);
  });
}

export function deleteScenario(desk: Desk, staff: StaffActor, id: string): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const { count } = await tx.savedScenario.deleteMany({ where: { id } });
    if (count > 0)
      await audit(tx, {
        at: desk.clock.now(),
        actor: staff,
        action: "scenario.deleted",
        subjectId: id,
      });
    return ok(null);
  });
}
