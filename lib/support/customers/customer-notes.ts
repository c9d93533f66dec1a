import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import { newId } from "@/lib/db/ids";
import { once } from "@/lib/db/once";
import type { Desk } from "@/lib/desk/desk";
import { hasRole, needsRole, type StaffActor } from "@/lib/domain/actor";
import type { customerNoteInput } from "@/lib/domain/input/support-tools";
import { ok, type Result } from "@/lib/domain/result";
import { liveCustomer } from "./live-customer";

export function noteOnCustomer(
  desk: Desk,
  staff: StaffActor,
  { request_id: requestId, ...body }: z.infer<typeof customerNoteInput>,
): Promise<Result<null>> {
  const { customer_id: customerId, text } = body;
  const at = desk.clock.now();
  return desk.db.$transaction((tx) =>
    once(tx, { scope: `customer-note:${staff.id}`, requestId, body, at }, async () => {
      const customer = await liveCustomer(tx, customerId);
      if (!customer.ok) return customer;
      await tx.staffNote.create({
        data: { id: newId("snt"), customerId, staffId: staff.id, text, createdAt: at },
      });
      await audit(tx, { at, actor: staff, action: "customer.noted", subjectId: customerId });
      return ok(null);
    }),
  );
}

/** For its author, or a manager. */
export function removeCustomerNote(
  desk: Desk,
  staff: StaffActor,
  { id }: { id: string },
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const note = await tx.staffNote.findFirst({ where: { id, caseId: null } });
    if (!note) return ok(null);
    if (note.staffId !== staff.id && !hasRole(staff, "manager")) return needsRole("manager");
    await tx.staffNote.deleteMany({ where: { id } });
    const at = desk.clock.now();
    await audit(tx, {
      at,
      actor: staff,
      action: "customer.note_removed",
      subjectId: note.customerId,
    });
    return ok(null);
  });
}
