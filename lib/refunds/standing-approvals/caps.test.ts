import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import {
  addLateOrder,
  addLateRefund,
  addStandingApproval,
  ROOMY_CAPS,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { testDesk } from "@/lib/testing/test-desk";
import { standingApprovals } from "@/lib/views/settings/standing-approvals";
import { applyStandingApprovals } from "./apply";

const undo = async (desk, { id }) =>
  must(await undoApproval(desk, desk.manager, { refund_id: id, version: 2 }));
const undoThen = (decide) => async (desk, refund) => {
  const { id, version } = await undo(desk, refund);
  must(await decide(desk, desk.manager, { refund_id: id, version, note: "Looked at." }));
};
const NEW_PAYMENT = { payment: { provider: "stripe", reference: "pi_2" } };

test.each([
  ["undone", undo],
  ["undone and rejected", undoThen(rejectRefund)],
  ["undone, then approved by a person", undoThen(approveRefund)],
  ["sent back", (desk, { orderId }) => addLateOrder(desk, { id: orderId, ...NEW_PAYMENT })],
])(
  "a standing approval that was %s is neither shown as approved nor counted",
  async (_how, takeBack) => {
    const desk = await testDesk();
    await addStandingApproval(desk, {
      caps: [{ ...ROOMY_CAPS, refund: "10.00", customer: "10.00", day: "10.00" }],
    });
    const view = async () => (await standingApprovals(desk.db, desk.clock.now())).live[0];
    const first = await addLateRefund(desk);
    await applyStandingApprovals(desk);
    expect(await view()).toMatchObject({ approvedCount: 1, latest: [{ takenBack: false }] });
    await takeBack(desk, first);
    expect(await view()).toMatchObject({
      approvedCount: 0,
      caps: [{ today: { amount: "0.00" } }],
      latest: [{ takenBack: true }],
    });
    const second = await addLateRefund(desk);
    await applyStandingApprovals(desk);
    expect(await standingOutcome(desk, second)).toBe("approved");
  },
);
