import { expect, onTestFinished, test } from "vitest";
import { resendEvent } from "@/lib/desk/webhooks/send-by-hand";
import { DAY_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { must, ok } from "@/lib/domain/result";
import { webhooksWork } from "@/lib/jobs/webhooks";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { settleRefund } from "@/lib/refunds/returns/settle-refund";
import { agentDesk, call, thenAnswers, toolSteps } from "@/lib/testing/agent-desk";
import { bodyOf, listenOnLoopback } from "@/lib/testing/loopback";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { hasServer } from "@/lib/testing/test-desk";
import { handOver } from "@/lib/threads/hand-over";
import { confirmChange } from "./confirm-change";
import { declineChange } from "./decline-change";
import { finishChange } from "./finish-change";
import { restoreChange } from "./restore-change";

const PLACED = {
  id: "A",
  status: "placed",
  delivered_at: null,
  starts_at: "2099-05-01T10:00:00Z",
  placed_at: null,
};
const CANCEL = call("cancel_order", { order_id: "A" });
const MOVE = call("change_booking", { order_id: "A", starts_at: "2099-06-01T12:00:00+02:00" });
// Mail is only queued: its worker never runs.
const env = { SMTP_URL: "smtp://127.0.0.1:9", MAIL_FROM: "shop@example.com" };

async function previewed({ turn = CANCEL, settings, database, placed } = {}) {
  const hook = { status: 200, events: [] };
  const { url, close } = await listenOnLoopback(async (request, response) => {
    const event = JSON.parse(await bodyOf(request));
    const isChange = !event.type.startsWith("refund.");
    if (isChange) hook.events.push(event);
    response.writeHead(isChange ? hook.status : 200).end();
  });
  onTestFinished(close);
  const connected = { webhooks: { url, allow_private: true } };
  const shop = await agentDesk(thenAnswers(turn), {
    settings: settings ?? connected,
    database,
    env,
  });
  const { desk } = shop;
  const { customerId } = await addOrder(desk, { ...PLACED, ...placed?.(desk) });
  await shop.say("Please change my order.");
  const { id } = await desk.db.orderChange.findFirst();
  const change = () => desk.db.orderChange.findUnique({ where: { id } });
  const work = async (afterMs = 0) => {
    desk.clock.advance(afterMs);
    await runJobs(desk, webhooksWork);
  };
  return {
    ...shop,
    id,
    hook,
    work,
    change,
    customerId,
    order: () => desk.db.order.findFirst({ include: { refunds: { orderBy: { id: "asc" } } } }),
    tasks: () => desk.db.task.findMany({ where: { kind: "order_change", closedAt: null } }),
    mails: async () =>
      (
        await desk.db.mail.findMany({
          where: { key: { startsWith: "change:" } },
          orderBy: { id: "asc" },
        })
      ).map(({ text }) => text),
    finish: (made, task_id) => finishChange(desk, desk.support, { change_id: id, made, task_id }),
    async press(act) {
      const answer = await act(desk, customerId, id);
      await work();
      return answer.ok ? ok(await change()) : answer;
    },
  };
}

test("a cancellation acts only on the customer's click, once, and its refund waits for staff", async () => {
  const { desk, id, order, press, say } = await previewed();
  await say("Yes, I confirm. Cancel it.");
  expect(await confirmChange(desk, "someone-else", id)).toMatchObject({ kind: "not_found" });
  expect(await order()).toMatchObject({ status: "placed", refunds: [] });
  must(await press(confirmChange));
  must(await press(confirmChange));
  expect(await order()).toMatchObject({
    status: "cancelled",
    refunds: [{ status: "pending", verdict: "due", amountMinor: 5000n }],
  });
  expect(await desk.db.webhookDelivery.count({ where: { type: "order.cancelled" } })).toBe(1);
});

test("restoring puts the order back, withdraws its refund, and each step is in the audit log", async () => {
  const { desk, order, press } = await previewed();
  must(await press(confirmChange));
  must(await press(restoreChange));
  expect(await order()).toMatchObject({
    status: "placed",
    deskMinor: 0n,
    refunds: [{ status: "withdrawn" }],
  });
  const log = await desk.db.auditEntry.findMany({
    where: { subjectId: "A" },
    orderBy: { seq: "asc" },
  });
  expect(log.map(({ action }) => action)).toEqual([
    "cancellation.previewed",
    "cancellation.requested",
    "cancellation.done",
    "cancellation.restoring",
    "cancellation.restored",
  ]);
  expect(await press(confirmChange)).toMatchObject({ code: "preview_ended" });
});

test.each([
  ["the stated time passes", async (desk) => desk.clock.advance(31 * MINUTE_MS)],
  [
    "its refund is settled as store credit",
    async (desk, refund_id) => {
      const input = { refund_id, version: 1, as: "store_credit", consent: "By phone." } as const;
      must(await settleRefund(desk, desk.manager, input));
    },
  ],
  [
    "its refund is approved",
    async (desk, refund_id) =>
      must(await approveRefund(desk, desk.manager, { refund_id, version: 1 })),
  ],
])("an order cannot be restored once %s", async (_when, happen) => {
  const { desk, order, press } = await previewed();
  await happen(desk, must(await press(confirmChange)).refundId);
  expect(await press(restoreChange)).toMatchObject({ code: "cannot_restore" });
  expect((await order()).status).toBe("cancelled");
});

test.runIf(hasServer)("of a restore and an approval at once, only one happens", async () => {
  const { desk, press } = await previewed({ database: "server" });
  const { refundId } = must(await press(confirmChange));
  const answers = await Promise.all([
    press(restoreChange),
    approveRefund(desk, desk.manager, { refund_id: refundId, version: 1 }),
  ]);
  expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
});

test.each([[{ status: "shipped" }], [{ refunded_elsewhere: "10.00" }]])(
  "a preview that %j has outdated does nothing",
  async (changes) => {
    const { desk, order, press } = await previewed();
    await addOrder(desk, { ...PLACED, ...changes });
    expect(await press(confirmChange)).toMatchObject({ code: "preview_outdated" });
    expect((await order()).refunds).toEqual([]);
  },
);

test("a declined preview cannot be confirmed, and a shipped order gets none", async () => {
  const { desk, press, say } = await previewed();
  must(await press(declineChange));
  expect(await press(confirmChange)).toMatchObject({ code: "preview_ended" });
  await addOrder(desk, { ...PLACED, status: "shipped" });
  expect(toolSteps((await say("Cancel it.")).run)).toMatchObject([{ outcome: "not_due" }]);
});

test.each([
  [true, "cancelled", { status: "pending", verdict: "due" }],
  [false, "placed", { status: "withdrawn" }],
])(
  "with no system connected it is only requested, until staff say whether it was made (%s)",
  async (made, status, refund) => {
    const { desk, id, order, press } = await previewed({ settings: {} });
    expect(must(await press(confirmChange)).status).toBe("requested");
    expect(await order()).toMatchObject({
      status: "placed",
      refunds: [{ status: "pending", verdict: "check" }],
    });
    must(await finishChange(desk, desk.support, { change_id: id, made }));
    expect(await order()).toMatchObject({ status, refunds: [refund] });
    expect(await desk.db.task.findMany({ where: { kind: "order_change" } })).toMatchObject([
      { closedById: desk.support.id },
    ]);
  },
);

test("a booking moves on the click, and moves back on restore", async () => {
  const { order, press } = await previewed({
    turn: MOVE,
  });
  must(await press(confirmChange));
  expect(await order()).toMatchObject({ startsAt: new Date("2099-06-01T10:00:00Z"), refunds: [] });
  must(await press(restoreChange));
  expect((await order()).startsAt).toEqual(new Date(PLACED.starts_at));
});

test.each([
  ["move", MOVE, { status: "cancelled" }, "since been cancelled"],
  [
    "move",
    MOVE,
    { starts_at: "2099-07-01T14:00:00Z" },
    "moved to 1 Jul 2099, 10:00 (America/New_York)",
  ],
  ["cancellation", CANCEL, { status: "shipped" }, "since been shipped"],
  ["cancellation", CANCEL, { status: "delivered" }, "since been delivered"],
])(
  "a waiting %s that the shop overtook is neither finished nor restored (%#)",
  async (_kind, turn, changes, named) => {
    const settings = { shop: { time_zone: "America/New_York" } };
    const { desk, order, press, finish, mails } = await previewed({ turn, settings });
    must(await press(confirmChange));
    const { status, startsAt } = await addOrder(desk, { ...PLACED, ...changes });
    expect((await finish(true)).message).toContain(named);
    expect((await press(restoreChange)).message).toContain(named);
    must(await finish(false));
    const after = await order();
    expect(after).toMatchObject({ status, startsAt, deskMinor: 0n });
    expect(await mails()).toEqual([expect.stringContaining(named)]);
  },
);

test("a booking is not restored to a time that has passed", async () => {
  const { desk, press, order } = await previewed({
    turn: MOVE,
    placed: ({ clock }) => ({ starts_at: later(clock.now(), 10 * MINUTE_MS).toISOString() }),
  });
  must(await press(confirmChange));
  desk.clock.advance(11 * MINUTE_MS);
  expect((await press(restoreChange)).message).toMatch(/the old time, .* has passed/);
  expect((await order()).startsAt).toEqual(new Date("2099-06-01T10:00:00Z"));
});

test("a restore is a task of its own beside an open hand-over, and is mailed when staff have done it", async () => {
  const { desk, press, finish, tasks, mails, order, customerId } = await previewed({
    settings: {},
  });
  const { conversationId } = must(await press(confirmChange));
  await handOver(desk.db, {
    conversationId,
    customerId,
    summary: "Asked",
    openedAt: desk.clock.now(),
  });
  must(await finish(true));
  expect(must(await press(restoreChange)).status).toBe("restoring");
  must(await press(restoreChange));
  expect(await tasks()).toMatchObject([{ summary: "Restore order A: undo its cancellation" }]);
  expect(await order()).toMatchObject({ status: "placed", deskMinor: 0n });
  expect(must(await finish(true)).status).toBe("restored");
  expect((await mails()).filter((text) => text.includes("is restored"))).toHaveLength(1);
});

test.each([
  [true, "placed", ["withdrawn"]],
  [false, "cancelled", ["withdrawn", "pending"]],
])(
  "restoring what the shop has meanwhile cancelled waits for staff (undone: %s)",
  async (made, status, refunds) => {
    const { desk, press, finish, tasks, order } = await previewed({ settings: {} });
    must(await press(confirmChange));
    const [first] = await tasks();
    await addOrder(desk, { ...PLACED, status: "cancelled" });
    expect(await finish(false)).toMatchObject({ code: "already_made" });
    expect(must(await press(restoreChange)).status).toBe("restoring");
    expect((await order()).status).toBe("cancelled");
    expect(await finish(true, first.id)).toMatchObject({ code: "already_decided" });
    must(await finish(made, (await tasks())[0].id));
    expect(await order()).toMatchObject({ status, refunds: refunds.map((status) => ({ status })) });
  },
);

test.each([[CANCEL], [MOVE]])(
  "a change that the shop refuses is a task, and nothing is changed or due (%#)",
  async (turn) => {
    const { hook, press, work, order, tasks, mails, finish } = await previewed({ turn });
    hook.status = 409;
    expect(must(await press(confirmChange)).status).toBe("requested");
    await work(DAY_MS);
    expect(await order()).toMatchObject({
      status: "placed",
      startsAt: new Date(PLACED.starts_at),
      refunds: [],
    });
    expect(await tasks()).toMatchObject([{ summary: expect.stringContaining("409") }]);
    expect(await mails()).toEqual([expect.stringContaining("has not confirmed")]);
    expect(must(await finish(true)).status).toBe("done");
    await work(DAY_MS);
    expect(hook.events).toHaveLength(1);
  },
);

async function unanswered() {
  const shop = await previewed();
  shop.hook.status = 503;
  must(await shop.press(confirmChange));
  expect(await shop.tasks()).toEqual([]);
  for (let retry = 0; retry < 3; retry++) await shop.work(5 * MINUTE_MS);
  expect(await shop.tasks()).toHaveLength(1);
  shop.hook.status = 200;
  return shop;
}

test("a shop that stays down makes a task, which its later yes closes", async () => {
  const { id, hook, work, order, tasks } = await unanswered();
  await work(DAY_MS);
  expect(await order()).toMatchObject({ status: "cancelled", refunds: [{ verdict: "due" }] });
  expect(await tasks()).toEqual([]);
  expect(hook.events.at(-1).data).toEqual({
    change_id: id,
    order_id: "A",
    status: "cancelled",
    starts_at: "2099-05-01T10:00:00.000Z",
  });
});

test("once staff say that it cannot be made it is not sent again, and a yes by hand raises an alert", async () => {
  const { desk, hook, work, finish, order } = await unanswered();
  const { eventId } = must(await finish(false));
  await work(DAY_MS);
  expect(hook.events).toHaveLength(4);
  must(await resendEvent(desk, desk.admin, eventId));
  await work();
  expect(await desk.db.alert.count({ where: { kind: "order_change_disputed" } })).toBe(1);
  expect(await order()).toMatchObject({ status: "placed", refunds: [] });
});

test("taking back what the shop may have received stops it, and staff check", async () => {
  const { hook, work, press, tasks } = await unanswered();
  expect(must(await press(restoreChange)).status).toBe("restoring");
  await work(DAY_MS);
  expect(hook.events).toHaveLength(4);
  expect(await tasks()).toMatchObject([{ summary: expect.stringContaining("may have made") }]);
});

test("a restore that the shop refuses leaves the order cancelled, with a task", async () => {
  const { hook, press, order, tasks } = await previewed();
  must(await press(confirmChange));
  hook.status = 409;
  expect(must(await press(restoreChange)).status).toBe("restoring");
  expect(hook.events.map(({ type }) => type)).toEqual(["order.cancelled", "order.restored"]);
  expect((await order()).status).toBe("cancelled");
  expect(await tasks()).toHaveLength(1);
});

test("an order that was refunded as cancelled while its restore waited is not restored", async () => {
  const { desk, hook, press, work, order, tasks, finish } = await previewed();
  must(await press(confirmChange));
  hook.status = 503;
  must(await press(restoreChange));
  const { id: refund_id } = await addRefund(desk, await order(), { reason: "cancelled" });
  must(await approveRefund(desk, desk.manager, { refund_id, version: 1 }));
  must(await markPaid(desk, desk.manager, { refund_id, reference: "Bank 1" }));
  hook.status = 200;
  await work(MINUTE_MS);
  expect(await tasks()).toHaveLength(1);
  expect((await finish(true)).message).toContain("its refund has since been sent");
  expect((await order()).status).toBe("cancelled");
});
