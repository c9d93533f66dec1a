import { markPaid, markPaidInput } from "@/lib/refunds/mark-paid";
import { decisionRoute } from "../decision-route";

export const POST = decisionRoute(markPaidInput, markPaid);
