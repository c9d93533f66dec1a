import { caseRequest } from "@/lib/domain/input/case-requests";
import { caseRoute } from "../case-route";

export const POST = caseRoute("manager", caseRequest, () => "lift");
