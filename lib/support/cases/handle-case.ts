import { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Case, Prisma, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { id } from "@/lib/domain/input/fields";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { isUnderWay, parcelsOf } from "@/lib/refunds/returns/parcel";
import { lockOpenCase } from "./lock-case";

const handling = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("assign"), staff_id: id.nullable() }),
  z.object({ kind: z.literal("put_aside"), until: z.enum(["customer_answers", "goods_return"]) }),
  z.object({ kind: z.literal("bring_back") }),
]);

export const handlingInput = z.object({ case_id: id, handling });

export type Handling = z.infer<typeof handling>;

interface Change {
  verb: string;
  data: Prisma.CaseUpdateInput;
  detail?: Prisma.InputJsonObject;
}

async function assignment(tx: Tx, staffId: string | null): Promise<Result<Change>> {
  if (staffId === null) return ok({ verb: "unassigned", data: { assigneeId: null } });
  const assignee = await tx.staff.findFirst({ where: { id: staffId, disabled: false } });
  if (!assignee)
    return refuse("invalid", "staff_not_found", "That person is not an active member of staff.");
  return ok({ verb: "assigned", data: { assigneeId: staffId }, detail: { to: assignee.name } });
}

async function awaitsGoods(desk: Desk, tx: Tx, { orderId }: Case): Promise<boolean> {
  const rows = orderId ? await tx.return.findMany({ where: { orderId } }) : [];
  return (await parcelsOf(tx, await currentSettings(tx), rows, desk.clock.now())).some(isUnderWay);
}

async function changeFor(
  desk: Desk,
  tx: Tx,
  open: Case,
  wanted: Handling,
): Promise<Result<Change>> {
  switch (wanted.kind) {
    case "assign":
      return assignment(tx, wanted.staff_id);
    case "put_aside":
      if (wanted.until === "goods_return" && !(await awaitsGoods(desk, tx, open)))
        return refuse(
          "conflict",
          "no_goods_awaited",
          "No goods are awaited: they are already back, or this case has no return.",
        );
      return ok({
        verb: "put_aside",
        data: { asideUntil: wanted.until, asideAt: desk.clock.now() },
        detail: { until: wanted.until },
      });
    case "bring_back":
      return ok({ verb: "brought_back", data: { asideUntil: null } });
  }
}

/** Moves a case between people and views. It decides nothing. */
export function handleCase(
  desk: Desk,
  staff: StaffActor,
  input: z.infer<typeof handlingInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const open = await lockOpenCase(tx, input.case_id);
    if (!open.ok) return open;
    const at = desk.clock.now();
    const change = await changeFor(desk, tx, open.value, input.handling);
    if (!change.ok) return change;
    const { verb, data, detail } = change.value;
    await tx.case.update({ where: { id: open.value.id }, data });
    await audit(tx, { at, actor: staff, action: `case.${verb}`, subjectId: open.value.id, detail });
    return ok(null);
  });
}
