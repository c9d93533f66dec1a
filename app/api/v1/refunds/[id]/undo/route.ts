import { undoApproval, undoInput } from "@/lib/refunds/undo-approval";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(undoInput, undoApproval);
