import { rejectionInput, rejectRefund } from "@/lib/refunds/reject-refund";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(rejectionInput, rejectRefund);
