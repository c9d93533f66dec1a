import { caseReply } from "@/lib/domain/input/case-requests";
import { caseRoute } from "../case-route";

export const POST = caseRoute("support", caseReply, ({ close }) =>
  close ? "replyAndClose" : "write",
);
