import { SECOND_MS } from "@/lib/domain/clock";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import type { Background } from "./background";

export const standingApprovalsWork: Background = {
  sweeps: [{ name: "standing approvals", everyMs: 2 * SECOND_MS, run: applyStandingApprovals }],
};
