import { describe, expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { runCommand } from "@/lib/support/cases/door";
import { handleCase } from "@/lib/support/cases/handle-case";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { navCounts } from "../nav-counts";
import { caseDetail } from "./case-detail";
import { viewCounts } from "./open-cases";
import { queuePage } from "./queue";

const settings = { approval: { support_limit: { GBP: "60.00" } } };
const twoKettles = {
  lines: ["1", "2"].map((id) => ({ id, name: "Kettle", quantity: 1, unit_price: "50.00" })),
  paid: "100.00",
};

async function orderIds(desk, query) {
  const ids = [];
  let cursor = "";
  do {
    const page = await queuePage(desk, desk.support, {
      view: "waiting",
      limit: 2,
      cursor,
      ...query,
    });
    ids.push(...page.data.map(({ orderId }) => orderId));
    cursor = page.next_cursor;
  } while (cursor);
  return ids;
}

async function caseOf(desk, refund) {
  return (await desk.db.task.findFirstOrThrow({ where: { refundId: refund.id } })).caseId;
}

describe.each(hasServer ? ["embedded", "server"] : ["embedded"])(
  "on the %s database",
  (database) => {
    test("each case is in its views, in order across pages, and the badge counts the same rows", async () => {
      const desk = await testDesk({ database, settings });
      const refunds = {};
      for (const id of ["plain", "mine", "escalated", "aside", "approved", "rejected"]) {
        refunds[id] = await addRefund(desk, await addOrder(desk, { id }));
      }
      await addRefund(desk, await addOrder(desk, { id: "euros", currency: "EUR" }));
      await askRefund(desk, await addOrder(desk, { id: "declined" }), { reason: "bored" });
      const handle = async (id, handling) =>
        must(
          await handleCase(desk, desk.support, {
            case_id: await caseOf(desk, refunds[id]),
            handling,
          }),
        );
      await handle("mine", { kind: "assign", staff_id: desk.support.id });
      must(
        await runCommand(desk, desk.support, "escalate", {
          case_id: await caseOf(desk, refunds.escalated),
        }),
      );
      await handle("aside", { kind: "put_aside", until: "customer_answers" });
      must(await approveRefund(desk, desk.support, { refund_id: refunds.approved.id, version: 1 }));
      must(
        await rejectRefund(desk, desk.support, {
          refund_id: refunds.rejected.id,
          version: 1,
          note: "No",
        }),
      );

      const expected = {
        waiting: ["plain", "mine", "escalated", "euros"],
        mine: ["mine"],
        manager: ["escalated", "euros"],
        to_pay: ["approved"],
        declined: ["declined"],
        aside: ["aside"],
        done: ["rejected"],
      };
      for (const [view, ids] of Object.entries(expected))
        expect(await orderIds(desk, { view }), view).toEqual(ids);
      expect(await orderIds(desk, { view: "done", limit: 1 })).toEqual(expected.done);
      expect(await viewCounts(desk.db, desk.support)).toMatchObject({
        waiting: (await navCounts(desk.db)).cases,
        manager: 2,
        failed: 0,
      });
    });
  },
);

test("the queue, the button and the approval agree that a split refund needs a manager", async () => {
  const desk = await testDesk({ settings });
  const order = await addOrder(desk, twoKettles);
  const first = await addRefund(desk, order, { items: [{ line_id: "1", quantity: 1 }] });
  const second = await addRefund(desk, order, { items: [{ line_id: "2", quantity: 1 }] });
  const obstacle = async (staff) =>
    must(await caseDetail(desk, staff, await caseOf(desk, second))).refund.obstacle;
  expect([await orderIds(desk, { view: "manager" }), await obstacle(desk.support)]).toEqual([
    [],
    null,
  ]);

  must(await approveRefund(desk, desk.support, { refund_id: first.id, version: 1 }));
  const refusal = await approveRefund(desk, desk.support, { refund_id: second.id, version: 1 });
  expect(await orderIds(desk, { view: "manager" })).toEqual([order.id]);
  expect(await obstacle(desk.support)).toEqual({
    label: "Needs a manager",
    message: refusal.message,
  });
  expect(await obstacle(desk.manager)).toBeNull();
});

test("search finds an order with or without its #, a refund, and the start of an email, and treats % as text", async () => {
  const desk = await testDesk();
  const refund = await addRefund(
    desk,
    await addOrder(desk, { id: "#1001", customer: { email: "first@example.com" } }),
  );
  await addRefund(
    desk,
    await addOrder(desk, { id: "1002", customer: { email: "second@example.com" } }),
  );
  for (const q of ["1001", "#1001", refund.id, "FIRST@example.com", "fir"])
    expect(await orderIds(desk, { q }), q).toEqual(["#1001"]);
  for (const q of ["%", "' OR 1=1 --", "constructor"])
    expect(await orderIds(desk, { q }), q).toEqual([]);
});

test("a case's address follows its refund through approval and undo", async () => {
  const desk = await testDesk({ settings });
  const refund = await addRefund(desk, await addOrder(desk));
  const id = await caseOf(desk, refund);
  must(await approveRefund(desk, desk.support, { refund_id: refund.id, version: 1 }));
  expect(must(await caseDetail(desk, desk.support, id))).toMatchObject({
    kind: "manual_payout",
    closed: null,
  });
  must(await undoApproval(desk, desk.support, { refund_id: refund.id, version: 2 }));
  expect(must(await caseDetail(desk, desk.support, id))).toMatchObject({
    kind: "refund",
    closed: null,
    refund: { version: 3 },
  });
});

test("a customer's refund rate counts their other refunds, not this one, a rejected one or a stranger's", async () => {
  const desk = await testDesk();
  await addRefund(desk, await addOrder(desk));
  await addOrder(desk, { refunded_elsewhere: "5.00" });
  const rejected = await addRefund(desk, await addOrder(desk));
  must(await rejectRefund(desk, desk.support, { refund_id: rejected.id, version: 1, note: "No" }));
  await addRefund(desk, await addOrder(desk, { customer: { email: "other@example.com" } }));
  const asked = await addRefund(desk, await addOrder(desk));
  const { customer } = must(await caseDetail(desk, desk.support, await caseOf(desk, asked)));
  expect(customer).toMatchObject({ orders: 4, refundedOrders: 1, waitingRequests: 1 });
});

test("a case names hours as hours, so that one hour is not read as one bike", async () => {
  const desk = await testDesk();
  const rental = await addOrder(desk, {
    lines: [{ id: "1", name: "Bike", quantity: 4, unit: "hour", unit_price: "12.50" }],
  });
  const asked = await addRefund(desk, rental, { items: [{ line_id: "1", quantity: 1 }] });
  expect(
    must(await caseDetail(desk, desk.support, await caseOf(desk, asked))).refund.items,
  ).toEqual(["1 hour of Bike"]);
});
