import { z } from "zod";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { decimal, id, text } from "@/lib/domain/input/fields";
import { displayMinor, parseAmount } from "@/lib/domain/money";
import { ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { lockRefund } from "./lock-refund";
import { moveRefund } from "./move-refund";
import { reviseOrder } from "./revise-order";

/** `amount` is what the person saw and paid, if they say. It never sets the amount. */
export const markPaidInput = z.object({
  refund_id: id,
  reference: text(200),
  amount: decimal.nullish(),
});

async function alreadyPaid(tx: Tx, { id, providerReference }: Refund): Promise<Refusal> {
  const marked = await tx.auditEntry.findFirst({ where: { subjectId: id, action: "refund.paid" } });
  return refuse(
    "conflict",
    "not_approved",
    `${marked?.actorName ?? "Someone"} has already marked this paid, with the reference "${providerReference}". ` +
      "If you sent money too, the customer has been paid twice: tell a manager.",
  );
}

/**
 * Records a payment that staff made by hand. It moves no money, so a pause or a cap does not stop
 * it.
 */
export function markPaid(
  desk: Desk,
  staff: StaffActor,
  payment: z.infer<typeof markPaidInput>,
): Promise<Result<Refund>> {
  const { refund_id, reference, amount } = payment;
  return desk.db.$transaction(async (tx) => {
    const locked = await lockRefund(tx, refund_id);
    if (!locked.ok) return locked;
    const { refund, order } = locked.value;
    if (refund.provider !== "manual")
      return refuse(
        "conflict",
        "not_manual",
        `This refund is paid through ${refund.provider}, not by hand.`,
      );
    if (refund.status === "paid") return alreadyPaid(tx, refund);
    if (refund.status !== "approved")
      return refuse(
        "conflict",
        "not_approved",
        `Only an approved refund can be marked paid; this one is ${refund.status}. If you have already sent the money, tell a manager.`,
      );
    if (amount && parseAmount(amount, refund.currency) !== refund.amountMinor)
      return refuse(
        "conflict",
        "amount_changed",
        `This refund is now for ${displayMinor(refund.amountMinor, refund.currency)}, so nothing was recorded.`,
      );
    const changes = { providerReference: reference };
    const paid = await moveRefund(desk, tx, refund, {
      to: "paid",
      actor: staff,
      changes,
      detail: { reference },
    });
    // The shop's records may already hold it.
    if (order.refundedElsewhereMinor > 0n) await reviseOrder(desk, tx, order);
    return ok(paid);
  });
}
