import type { Claim as ClaimRow, Refund, Tx } from "@/lib/db/types";
import type { Claim } from "@/lib/domain/claims";

/** The units of an order that its refunds hold. */
export function liveClaims(tx: Tx, orderId: string): Promise<ClaimRow[]> {
  return tx.$queryRaw<ClaimRow[]>`SELECT * FROM "Claim" WHERE "orderId" = ${orderId} AND live`;
}

export function claimsOf(tx: Tx, refundId: string): Promise<ClaimRow[]> {
  return tx.$queryRaw<ClaimRow[]>`
    SELECT * FROM "Claim" WHERE "refundId" = ${refundId} ORDER BY "lineId", "fromMilli"`;
}

export async function storeClaims(tx: Tx, { id, orderId }: Refund, claims: Claim[]): Promise<void> {
  const rows = claims.map((claim) => ({ ...claim, refundId: id, orderId, live: true }));
  await tx.$executeRaw`
    INSERT INTO "Claim"
    SELECT * FROM jsonb_populate_recordset(NULL::"Claim", ${JSON.stringify(rows)}::jsonb)`;
}
