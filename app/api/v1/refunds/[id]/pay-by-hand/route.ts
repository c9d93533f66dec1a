import { payByHand, payByHandInput } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(payByHandInput, payByHand);
