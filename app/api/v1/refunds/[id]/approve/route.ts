import { approvalInput, approveRefund } from "@/lib/refunds/approve-refund";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(approvalInput, approveRefund);
