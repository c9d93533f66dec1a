import type { Tx } from "@/lib/db/types";

/** Each stops at 1,000, so a long backlog does not slow every page. */
export interface NavCounts {
  cases: number;
  payouts: number;
  alerts: number;
}

const take = 1000;

export async function navCounts(tx: Tx): Promise<NavCounts> {
  return {
    cases: await tx.case.count({
      where: { closedAt: null, asideUntil: null, kind: { notIn: ["declined", "manual_payout"] } },
      take,
    }),
    payouts: await tx.task.count({ where: { closedAt: null, kind: "manual_payout" }, take }),
    alerts: await tx.alert.count({ where: { dismissedAt: null }, take }),
  };
}
