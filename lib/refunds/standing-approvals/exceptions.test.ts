import { expect, test } from "vitest";
import type { Refund } from "@/lib/db/types";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { customerActor } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { requestRefund } from "@/lib/refunds/request-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { runCommand } from "@/lib/support/cases/door";
import { handleCase } from "@/lib/support/cases/handle-case";
import { viewCase } from "@/lib/support/cases/viewers";
import { addOrder, addRefund } from "@/lib/testing/samples";
import {
  addLateOrder,
  addLateRefund,
  addStandingApproval,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { applyStandingApprovals } from "./apply";

async function outcome(desk: TestDesk, refund: Refund) {
  await applyStandingApprovals(desk);
  return standingOutcome(desk, refund);
}

test("lateness is covered only when a late delivery is on record", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  expect(await outcome(desk, await addRefund(desk, await addOrder(desk), { reason: "late" }))).toBe(
    "pending",
  );
  expect(await outcome(desk, await addRefund(desk, await addLateOrder(desk)))).toBe("pending");
  const undelivered = await addLateRefund(desk, { status: "shipped", delivered_at: null });
  expect(undelivered).toMatchObject({ verdict: "due", restsOnRecords: true });
  expect(await outcome(desk, undelivered)).toContain("No delivery is on record");
  const partRefunded = await addLateRefund(desk, { refunded_elsewhere: "1.00" });
  expect([partRefunded.verdict, await outcome(desk, partRefunded)]).toEqual(["check", "pending"]);
});

test("a return is covered once it is recorded, and only where it is plain what came back", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk, { reason: "changed_mind" });
  const returned = { returned_at: desk.clock.now().toISOString() };
  const refund = await addRefund(desk, await addOrder(desk, { id: "one" }), {
    reason: "changed_mind",
  });
  expect(await outcome(desk, refund)).toBe("pending");
  await addOrder(desk, { id: "one", ...returned });
  expect(await outcome(desk, refund)).toBe("approved");
  const pair = await addOrder(desk, {
    ...returned,
    lines: [{ id: "1", name: "Mug", quantity: 2, unit_price: "25.00" }],
  });
  expect(await outcome(desk, await addRefund(desk, pair, { reason: "changed_mind" }))).toContain(
    "which of the items",
  );
});

test("a cancellation is covered when the shop made it, never when the customer clicked", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk, { reason: "cancelled" });
  const cancelled = () => addOrder(desk, { status: "cancelled", delivered_at: null });
  const reason = "cancelled";
  expect(await outcome(desk, await addRefund(desk, await cancelled(), { reason }))).toBe(
    "approved",
  );
  expect(
    await outcome(
      desk,
      await addRefund(desk, await addOrder(desk, { status: "cancelled" }), { reason }),
    ),
  ).toContain("has a delivery");

  const clicked = await cancelled();
  const origin = { actor: customerActor(clicked.customerId), source: "cancellation" } as const;
  expect(await outcome(desk, await addRefund(desk, clicked, { reason, origin }))).toContain(
    "in the chat",
  );

  const askedByForm = await cancelled();
  const { id: orderId, customerId } = askedByForm;
  await desk.db.orderChange.create({
    data: {
      ...{
        id: "chg",
        kind: "cancel",
        status: "done",
        fromStatus: "placed",
        conversationId: "cnv",
        runId: "run",
      },
      ...{ orderId, customerId, createdAt: desk.clock.now() },
    },
  });
  expect(await outcome(desk, await addRefund(desk, askedByForm, { reason }))).toContain(
    "in the chat",
  );
});

test("a second refund on an order, one for two approvers and one judged by an older rule are left to staff", async () => {
  const desk = await testDesk({
    settings: { approval: { second_approver_above: { GBP: "9.99" } } },
  });
  await addStandingApproval(desk);
  const large = await addLateRefund(desk);
  expect(await outcome(desk, large)).toBe("It needs two approvers");
  expect(await desk.db.refund.findUnique({ where: { id: large.id } })).toMatchObject({
    version: 1,
    firstApproverId: null,
  });

  const split = await addLateOrder(desk, {
    lines: [{ id: "1", name: "Mug", quantity: 2, unit_price: "25.00" }],
  });
  const half = { reason: "late", items: [{ line_id: "1", quantity: 1 }], additional: true };
  expect(await outcome(desk, await addRefund(desk, split, half))).toBe("approved");
  expect(await outcome(desk, await addRefund(desk, split, half))).toBe(
    "The order has another refund",
  );

  const { id: orderId, customerId } = await addLateOrder(desk);
  const older = {
    ...DEFAULT_SETTINGS,
    policy: { rules: [{ reason: "late", percent: 5, text: "Sample." }] },
  };
  const request = {
    orderId,
    customerId,
    reason: "late",
    origin: { actor: customerActor(customerId), source: "agent" as const },
  };
  const { refund } = must(
    await desk.db.$transaction((tx) => requestRefund(desk, tx, older, request)),
  );
  expect(await outcome(desk, refund)).toContain("another version of the rule");
});

test("what a person started, undid, escalated or took stays with people, but not what is only on screen", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const { support, admin } = desk;
  const touches: [string, (refund: Refund, case_id: string) => Promise<unknown>][] = [
    ["escalated", (_, case_id) => runCommand(desk, support, "escalate", { case_id })],
    [
      "working on it",
      (_, case_id) =>
        handleCase(desk, support, { case_id, handling: { kind: "assign", staff_id: support.id } }),
    ],
    [
      "working on it",
      (_, case_id) =>
        handleCase(desk, support, {
          case_id,
          handling: { kind: "put_aside", until: "customer_answers" },
        }),
    ],
    ["approved", (_, caseId) => viewCase(desk, support, caseId)],
    [
      "already acted",
      async ({ id: refund_id }) => {
        must(await approveRefund(desk, admin, { refund_id, version: 1 }));
        must(await undoApproval(desk, admin, { refund_id, version: 2 }));
      },
    ],
    [
      "working on it",
      async ({ id, customerId, createdAt }) => {
        await desk.db.conversation.create({
          data: { id: "cnv", title: "Sample", takenOverById: support.id, customerId, createdAt },
        });
        await desk.db.refund.update({ where: { id }, data: { conversationId: "cnv" } });
      },
    ],
  ];
  for (const [why, touch] of touches) {
    const refund = await addLateRefund(desk);
    await touch(
      refund,
      (await desk.db.task.findFirstOrThrow({ where: { refundId: refund.id } })).id,
    );
    expect(await outcome(desk, refund)).toContain(why);
  }
  const started = await addRefund(desk, await addLateOrder(desk), {
    reason: "late",
    origin: { actor: support, source: "staff" },
  });
  expect(await outcome(desk, started)).toContain("started it");
});
