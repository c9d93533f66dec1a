import { retryInput, retryPayout } from "@/lib/refunds/failed-payouts/retry-payout";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(retryInput, retryPayout);
