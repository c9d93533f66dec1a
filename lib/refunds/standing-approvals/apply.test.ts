import { expect, test } from "vitest";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { standingApprovalsWork } from "@/lib/jobs/workers";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { runJobs } from "@/lib/testing/run-jobs";
import {
  addLateOrder,
  addLateRefund,
  addStandingApproval,
  ROOMY_CAPS,
  standingOutcome,
} from "@/lib/testing/standing-approvals";
import { hasServer, type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { applyStandingApprovals } from "./apply";
import { endStandingApproval } from "./end";

const customer = (name: string) => ({ customer: { email: `${name}@example.com` } });

async function ask(desk: TestDesk, order: object = {}) {
  const refund = await addLateRefund(desk, order);
  await applyStandingApprovals(desk);
  return standingOutcome(desk, refund);
}

test("it is off by default, and once given approves later requests in the manager's name, marked as standing", async () => {
  const desk = await testDesk();
  const earlier = await addLateRefund(desk);
  await applyStandingApprovals(desk);
  const id = await addStandingApproval(desk);
  const refund = await addLateRefund(desk, { payment: { provider: "stripe", reference: "pi_1" } });
  await runJobs(desk, standingApprovalsWork);
  expect(await standingOutcome(desk, earlier)).toBe("pending");
  expect(await desk.db.refund.findMany({ where: { status: "approved" } })).toMatchObject([
    { id: refund.id, decidedById: desk.manager.id },
  ]);
  expect(await desk.db.auditEntry.findMany({ where: { action: "refund.approved" } })).toMatchObject(
    [
      {
        actorId: desk.manager.id,
        detail: { standing: true, standing_approval_id: id, amount: "10.00" },
      },
    ],
  );
  expect(await desk.db.$queryRaw`SELECT data FROM pgboss.job`).toEqual([
    { data: { subjectId: refund.id } },
  ]);
});

test("each cap holds to the penny, and a currency without caps is left to staff", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk, {
    caps: [{ currency: "GBP", refund: "10.00", customer: "20.00", day: "30.00" }],
  });
  const dearer = {
    paid: "50.05",
    lines: [{ id: "1", name: "Kettle", quantity: 1, unit_price: "50.05" }],
  };
  expect(await ask(desk, dearer)).toContain("£10.00 for each refund");
  expect(await ask(desk, { currency: "EUR" })).toContain("no caps in EUR");
  expect([await ask(desk), await ask(desk)]).toEqual(["approved", "approved"]);
  expect(await ask(desk)).toContain("£20.00 for each customer");
  expect(await ask(desk, customer("second"))).toBe("approved");
  expect(await ask(desk, customer("third"))).toContain("£30.00 for each day");

  desk.clock.advance(DAY_MS);
  expect(await ask(desk, customer("fourth"))).toBe("approved");
  expect(await ask(desk)).toContain("for each customer");
  desk.clock.advance(30 * DAY_MS);
  expect(await ask(desk)).toBe("approved");
  // What was left to staff stays theirs when a cap turns over.
  expect(await desk.db.refund.count({ where: { status: "pending" } })).toBe(5);
});

test("giving it again starts no cap afresh", async () => {
  const desk = await testDesk();
  const terms = { caps: [{ ...ROOMY_CAPS, day: "10.00" }] };
  const id = await addStandingApproval(desk, terms);
  expect(await ask(desk)).toBe("approved");
  must(await endStandingApproval(desk, desk.admin, { id }));
  await addStandingApproval(desk, terms);
  expect(await ask(desk)).toContain("for each day");
});

test("the first refund, then one in so many, opens a review", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk, { review_every: 3 });
  const refunds = [];
  for (let made = 0; made < 5; made++) refunds.push(await addLateRefund(desk));
  await applyStandingApprovals(desk);
  expect(
    await desk.db.task.findMany({
      where: { kind: "review", closedAt: null },
      orderBy: { id: "asc" },
    }),
  ).toMatchObject([{ refundId: refunds[0].id }, { refundId: refunds[3].id }]);
});

test("an undone standing approval is not given again", async () => {
  const desk = await testDesk();
  await addStandingApproval(desk);
  const refund = await addLateRefund(desk);
  await applyStandingApprovals(desk);
  must(await undoApproval(desk, desk.admin, { refund_id: refund.id, version: 2 }));
  await applyStandingApprovals(desk);
  expect(await standingOutcome(desk, refund)).toBe("pending");
});

test.runIf(hasServer)("sweeps that run at once pass no cap and approve nothing twice", async () => {
  const desk = await testDesk({ database: "server" });
  await addStandingApproval(desk, { caps: [{ ...ROOMY_CAPS, day: "70.00" }] });
  for (let made = 0; made < 9; made++) await addLateRefund(desk, customer(`racer${made}`));
  await Promise.all(Array.from({ length: 6 }, () => applyStandingApprovals(desk)));
  expect(await desk.db.refund.count({ where: { status: "approved" } })).toBe(7);
  expect(await desk.db.auditEntry.count({ where: { action: "refund.approved" } })).toBe(7);
  expect(await desk.db.standingApproval.findMany()).toMatchObject([{ approvedCount: 7 }]);
  expect(await desk.db.task.count({ where: { kind: "review" } })).toBe(1);
});

test.runIf(hasServer)(
  "two sweeps on different orders cannot both take the last room under a cap",
  async () => {
    const desk = await testDesk({ database: "server" });
    await addStandingApproval(desk, { caps: [{ ...ROOMY_CAPS, day: "10.00" }] });
    await addLateRefund(desk, { id: "due-later", promised_at: null });
    await addLateRefund(desk);
    const blocked = () =>
      desk.db
        .$queryRaw`SELECT pid FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`;
    const sweeps: Promise<void>[] = [];
    await desk.db.$transaction(
      async (tx) => {
        // Stops a sweep between its count of the cap and its write.
        await tx.$executeRaw`LOCK TABLE "StandingDecision" IN SHARE MODE`;
        sweeps.push(applyStandingApprovals(desk));
        await expect.poll(blocked, { timeout: 30_000 }).toHaveLength(1);
        await addLateOrder(desk, { id: "due-later" });
        sweeps.push(applyStandingApprovals(desk));
        await expect.poll(blocked, { timeout: 30_000 }).toHaveLength(2);
      },
      { timeout: 90_000 },
    );
    await Promise.all(sweeps);
    expect(await desk.db.refund.count({ where: { status: "approved" } })).toBe(1);
    expect(await desk.db.standingDecision.count()).toBe(2);
  },
);
