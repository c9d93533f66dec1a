import { COMMANDS } from "@/lib/support/cases/commands";
import { runCommand } from "@/lib/support/cases/door";
import { readBody } from "@/lib/web/bodies";
import { type Route, staffRoute } from "@/lib/web/routes";

type Decision = "approve" | "reject" | "undo" | "markPaid" | "payByHand" | "retry" | "settleAs";

/** A POST that changes one refund, and answers with the refund as that change left it. */
export function decisionRoute(name: Decision): Route {
  return staffRoute("support", async ({ desk, staff, request, id }) => {
    const body = await readBody(request, COMMANDS[name].input, { refund_id: id });
    return body.ok ? runCommand(desk, staff, name, body.value) : body;
  });
}
