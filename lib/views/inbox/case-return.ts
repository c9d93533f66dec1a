import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Units } from "@/lib/domain/returns";
import { hasDestination } from "@/lib/refunds/returns/instructions";
import { isUnderWay, parcelOf } from "@/lib/refunds/returns/parcel";
import { type ReturnJson, returnJson } from "@/lib/refunds/returns/return-json";

export interface CaseReturn extends ReturnJson {
  /** What can be received now. */
  awaited: Units[];
  /** The customer has not been told where to send it. */
  needsAddress: boolean;
  proofId: string | null;
  slipKey: string;
}

export async function caseReturn(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { returnId }: Refund,
): Promise<CaseReturn | null> {
  if (!returnId) return null;
  const parcel = await parcelOf(desk, tx, settings, returnId);
  const { proofId, slipKey, instructed, postedAt } = parcel.row;
  // A photo goes with its conversation, when that is no longer kept.
  const hasProof = proofId && (await tx.attachment.count({ where: { id: proofId } })) > 0;
  const isUnsent = parcel.status === "awaiting" && instructed && !postedAt;
  return {
    ...returnJson(parcel),
    proofId: hasProof ? proofId : null,
    slipKey,
    awaited: isUnderWay(parcel) ? parcel.awaited : [],
    needsAddress: isUnsent && !hasDestination(settings),
  };
}
