import type { StandingApproval, StandingDecision, Tx } from "@/lib/db/types";
import { type Money, toMoney } from "@/lib/domain/money";
import { approvedTodayMinor } from "@/lib/refunds/standing-approvals/caps";
import { approvalsInForce } from "@/lib/refunds/standing-approvals/end";
import { type Caps, capsOf } from "@/lib/refunds/standing-approvals/terms";

const MAX_ENDED = 10;
const MAX_DECISIONS = 10;

export interface StandingApprovalView
  extends Pick<
    StandingApproval,
    "id" | "reason" | "reviewEvery" | "approvedCount" | "givenAt" | "endedAt" | "endedWhy"
  > {
  managerName: string;
}

export interface LiveApprovalView extends StandingApprovalView {
  caps: (Caps & { today: Money })[];
  latest: (Pick<StandingDecision, "refundId" | "leftWhy" | "takenBack" | "at"> & {
    orderId: string;
    amount: Money;
  })[];
}

async function approvalView(tx: Tx, approval: StandingApproval): Promise<StandingApprovalView> {
  const { id, reason, reviewEvery, approvedCount, givenAt, endedAt, endedWhy } = approval;
  const manager = await tx.staff.findUniqueOrThrow({ where: { id: approval.managerId } });
  const takenBack = await tx.standingDecision.count({
    where: { reason, at: { gte: givenAt }, approvalId: id, takenBack: true },
  });
  return {
    id,
    reason,
    reviewEvery,
    approvedCount: approvedCount - takenBack,
    givenAt,
    endedAt,
    endedWhy,
    managerName: manager.name,
  };
}

async function liveView(tx: Tx, approval: StandingApproval, now: Date): Promise<LiveApprovalView> {
  const { reason, givenAt } = approval;
  const caps = await Promise.all(
    capsOf(approval).map(async (listed) => {
      const todayMinor = await approvedTodayMinor(tx, { reason, currency: listed.currency }, now);
      return { ...listed, today: toMoney(todayMinor, listed.currency) };
    }),
  );
  const decisions = await tx.$queryRaw<
    (Omit<LiveApprovalView["latest"][number], "amount"> & {
      amountMinor: bigint;
      currency: string;
    })[]
  >`
    SELECT d."refundId", r."orderId", d."amountMinor", d.currency, d."leftWhy", d."takenBack", d.at
    FROM "StandingDecision" d JOIN "Refund" r ON r.id = d."refundId"
    WHERE d.reason = ${reason} AND d.at > ${givenAt} ORDER BY d.at DESC LIMIT ${MAX_DECISIONS}`;
  const latest = decisions.map(({ amountMinor, currency, ...decision }) => ({
    ...decision,
    amount: toMoney(amountMinor, currency),
  }));
  return { ...(await approvalView(tx, approval)), caps, latest };
}

export async function standingApprovals(
  tx: Tx,
  now: Date,
): Promise<{ live: LiveApprovalView[]; ended: StandingApprovalView[] }> {
  const live = await approvalsInForce(tx);
  const ended = await tx.standingApproval.findMany({
    where: { endedAt: { not: null } },
    orderBy: { id: "desc" },
    take: MAX_ENDED,
  });
  return {
    live: await Promise.all(live.map((approval) => liveView(tx, approval, now))),
    ended: await Promise.all(ended.map((approval) => approvalView(tx, approval))),
  };
}

export async function standingReasons(tx: Tx): Promise<string[]> {
  return (await approvalsInForce(tx)).map(({ reason }) => reason);
}
