import { expect, test } from "vitest";
import { currentSettings } from "@/lib/desk/settings/read";
import { customerActor } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { ownConversation } from "@/lib/support/conversations/own-conversation";
import { correctRequest } from "@/lib/support/conversations/own-request";
import { addRefund } from "@/lib/testing/samples";
import {
  addLateOrder,
  addStandingApproval,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { markUnverified } from "@/lib/threads/strangers";
import type { Origin } from "./create-refund";
import { applyStandingApprovals } from "./standing-approvals/apply";
import { UNVERIFIED } from "./unverified";

function from({ customerId }: Order, more: Partial<Origin>): Origin {
  return { actor: customerActor(customerId), source: "guided", ...more };
}

async function addConversation(desk: TestDesk, { customerId }: Order): Promise<string> {
  const choice = { customerId, conversationId: null, title: "Late" };
  return must(await ownConversation(desk.db, choice, desk.clock.now())).id;
}

test("a standing approval pays no request from an unverified conversation", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const outcomes = [];
  for (const marked of ["before", "after", "never"]) {
    const order = await addLateOrder(desk);
    const conversationId = await addConversation(desk, order);
    if (marked === "before") await markUnverified(desk.db, conversationId);
    const origin = from(order, { conversationId });
    const refund = await addRefund(desk, order, { reason: "late", origin });
    if (marked === "after") await markUnverified(desk.db, conversationId);
    await applyStandingApprovals(desk);
    outcomes.push([refund.unverified, await standingOutcome(desk, refund)]);
  }
  expect(outcomes).toEqual([
    [true, "pending"],
    [false, UNVERIFIED.text],
    [false, "approved"],
  ]);
});

test("the mark outlasts news of the order, and a correction", async () => {
  const desk = await testDesk();
  const order = await addLateOrder(desk);
  const origin = from(order, { unverified: true });
  const { id } = await addRefund(desk, order, { reason: "late", origin });
  await addLateOrder(desk, { id: order.id, incidents: [{ text: "The van broke down" }] });
  const marked = {
    unverified: true,
    verdict: "check",
    facts: expect.arrayContaining([UNVERIFIED]),
  };
  expect(await desk.db.refund.findUnique({ where: { id } })).toMatchObject({
    ...marked,
    version: 2,
  });

  const { customerId } = order;
  const again = { customerId, orderId: order.id, reason: "damaged", origin: from(order, {}) };
  const corrected = await desk.db.$transaction(async (tx) =>
    correctRequest(desk, tx, await currentSettings(tx), id, again),
  );
  expect(must(corrected)).toMatchObject(marked);
});
