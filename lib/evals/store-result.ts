import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { parse } from "@/lib/domain/input/parse";
import { ok, type Result } from "@/lib/domain/result";
import { resultSchema } from "./result";
import { summarise } from "./summary";

/** The file's own summary is ignored: the figures are worked out again from its trials. */
export async function storeResult(
  desk: Desk,
  staff: StaffActor,
  file: unknown,
): Promise<Result<{ id: string }>> {
  const result = parse(resultSchema, file);
  if (!result.ok)
    return { ...result, message: `That is not a result of refund-desk eval. ${result.message}` };
  const id = newId("evl");
  const at = desk.clock.now();
  const row = {
    id,
    summary: { ...summarise(result.value) },
    trials: result.value.trials,
    author: staff.name,
    createdAt: at,
  };
  await desk.db.$transaction(async (tx) => {
    await tx.storedEval.createMany({ data: [row] });
    await audit(tx, { at, actor: staff, action: "eval.stored", subjectId: id });
  });
  return ok({ id });
}

export function deleteResult(desk: Desk, staff: StaffActor, id: string): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const { count } = await tx.storedEval.deleteMany({ where: { id } });
    if (count > 0)
      await audit(tx, {
        at: desk.clock.now(),
        actor: staff,
        action: "eval.deleted",
        subjectId: id,
      });
    return ok(null);
  });
}
