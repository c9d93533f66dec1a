import { payRefund } from "@/lib/refunds/payouts/pay-refund";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { scanRecord } from "@/lib/refunds/payouts/watch-record";
import type { Background } from "./background";

// These only ask what is due. How often a provider is called follows `payouts.poll_seconds`.
export const payoutsWork: Background = {
  jobs: { payout: payRefund },
  sweeps: [
    { name: "provider records", everyMs: 1000, run: scanRecord },
    { name: "due payouts", everyMs: 400, run: sweepPayouts },
  ],
};
