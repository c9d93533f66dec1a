import { createHmac } from "node:crypto";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";

/** What the shop's server signs identities with. Whoever has it can be any customer. */
export async function widgetSecret(desk: Desk): Promise<string> {
  const latest = await desk.db.widgetRotation.findFirst({ orderBy: { generation: "desc" } });
  return createHmac("sha256", desk.secret)
    .update(`widget ${latest?.generation ?? 0}`)
    .digest("hex");
}

/** Identities signed with the old secret stop working at once. */
export async function replaceWidgetSecret(desk: Desk, staff: StaffActor): Promise<Result<string>> {
  await desk.db.$transaction(async (tx) => {
    const at = desk.clock.now();
    await tx.widgetRotation.create({ data: { createdAt: at } });
    await audit(tx, { at, actor: staff, action: "widget.secret_replaced", subjectId: "widget" });
  });
  return ok(await widgetSecret(desk));
}
