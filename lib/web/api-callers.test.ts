import { expect, test } from "vitest";
import { POST as postMessage } from "@/app/api/v1/messages/route";
import { POST as postRefund } from "@/app/api/v1/refunds/route";
import { createStaff } from "@/lib/access/staff/create-staff";
import { INSTALL_TOKEN, storeToken } from "@/lib/access/tokens";
import { shareDesk } from "@/lib/desk/current";
import { must } from "@/lib/domain/result";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { agentDesk, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { CUSTOMER_EMAIL } from "@/lib/testing/samples";
import {
  addLateOrder,
  addStandingApproval,
  standingOutcome,
} from "@/lib/testing/standing-approvals";

const ADMIN_API_TOKEN = "a-token-from-the-configuration";

test.each([
  ["refunds", postRefund],
  ["messages", postMessage],
])(
  "POST /%s names its caller, and only a program's gets a standing approval",
  async (_name, route) => {
    let orderId = "";
    const script = thenAnswers(() => refundCall(orderId, { reason: "late" }));
    const { desk } = await agentDesk(script, { env: { ADMIN_API_TOKEN } });
    shareDesk(desk);
    await addStandingApproval(desk);
    const program = must(
      await createStaff(desk, desk.admin, {
        email: "shop@example.com",
        name: "Shop",
        role: "support",
      }),
    );
    const own = (name) => storeToken(desk.db, { staffId: desk.support.id, name }, desk.clock.now());
    const callers = [
      [await own("Mine"), desk.support.id, "A member of staff started it"],
      [await own(INSTALL_TOKEN), desk.support.id, "A member of staff started it"],
      [program.api_token, program.id, "approved"],
      [ADMIN_API_TOKEN, desk.admin.id, "approved"],
    ];
    for (const [at, [token, actorId, outcome]] of callers.entries()) {
      orderId = (await addLateOrder(desk, { id: `100${at}` })).id;
      const body = JSON.stringify({
        customer_email: CUSTOMER_EMAIL,
        request_id: orderId,
        order_id: orderId,
        reason: "late",
        text: `Order ${orderId} came late. Please refund it.`,
      });
      const headers = { authorization: `Bearer ${token}` };
      const request = new Request("http://127.0.0.1/api/v1/test", {
        method: "POST",
        headers,
        body,
      });
      await route(request, { params: Promise.resolve({}) });
      await applyStandingApprovals(desk);
      const refund = await desk.db.refund.findFirstOrThrow({ where: { orderId } });
      expect(await standingOutcome(desk, refund)).toBe(outcome);
      const where = { subjectId: refund.runId ?? refund.id, actorId };
      expect(await desk.db.auditEntry.count({ where })).toBe(1);
    }
  },
);
