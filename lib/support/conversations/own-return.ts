import type { z } from "zod";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { customerActor } from "@/lib/domain/actor";
import type { postingInput } from "@/lib/domain/input/returns";
import { ok, type Result } from "@/lib/domain/result";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { lockParcel } from "@/lib/refunds/returns/lock-parcel";
import { isUnderWay } from "@/lib/refunds/returns/parcel";
import { goodsCameBack, refundChanged } from "@/lib/threads/case-news";

const NOT_THEIRS = refuseSaying("not_found", "return_not_found", saying("return.not_found"));

/** The customer's word that a parcel is on its way. It proves nothing, but stops the lapse. */
export function reportPosting(
  desk: Desk,
  customerId: string,
  { return_id: id, tracking, photo_seq: seq }: z.infer<typeof postingInput>,
): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    const locked = await lockParcel(desk, tx, id);
    if (!locked.ok || locked.value.parcel.row.customerId !== customerId) return NOT_THEIRS;
    const { parcel } = locked.value;
    if (!isUnderWay(parcel))
      return refuseSaying("conflict", "not_awaited", saying("return.not_awaited"));
    const photo = seq
      ? await tx.message.findFirst({ where: { seq, conversation: { customerId } } })
      : null;
    const proofId = photo?.attachmentId ?? undefined;
    if (tracking === undefined ? !proofId : !/^[A-Z0-9]{6,40}$/.test(tracking))
      return refuseSaying("invalid", "bad_tracking", saying("return.bad_tracking"));
    const at = desk.clock.now();
    const { orderId, postedAt } = parcel.row;
    await tx.return.update({
      where: { id },
      data: { tracking, proofId, postedAt: postedAt ?? at },
    });
    if (!postedAt)
      await audit(tx, {
        at,
        actor: customerActor(customerId),
        action: "return.posted",
        subjectId: id,
      });
    for (const refund of parcel.refunds) await refundChanged(tx, refund.id);
    // The law lets the seller wait for the goods, or for proof that they were sent.
    if (parcel.refunds.some(({ repayBy }) => repayBy)) await goodsCameBack(tx, orderId, at);
    return ok(null);
  });
}
