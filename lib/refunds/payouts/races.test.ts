import { describe, expect, test } from "vitest";
import { inLane } from "@/lib/db/lanes";
import { SECOND_MS } from "@/lib/domain/clock";
import { stripeDesk } from "@/lib/testing/stripe-desk";
import { hasServer } from "@/lib/testing/test-desk";
import { undoApproval } from "../undo-approval";
import { payRefund } from "./pay-refund";

describe.runIf(hasServer)("on a PostgreSQL server", () => {
  test("eight workers on one refund make one call to Stripe", async () => {
    const { desk, stripe, approved, ledger } = await stripeDesk({ database: "server" });
    const { id } = await approved();
    await Promise.all(Array.from({ length: 8 }, () => payRefund(desk, id)));
    expect(stripe.calls.filter(({ path }) => path.includes("payment_intents"))).toHaveLength(1);
    expect(stripe.sends()).toHaveLength(1);
    expect(await ledger()).toEqual([5000n]);
  });

  test("payouts that race for the last of the daily cap do not pass it", async () => {
    const { desk, stripe, approved } = await stripeDesk({
      database: "server",
      settings: { payouts: { daily_cap: { GBP: "100.00" } } },
    });
    const refunds = await Promise.all(Array.from({ length: 8 }, () => approved()));
    await Promise.all(refunds.map(({ id }) => payRefund(desk, id)));
    expect(stripe.refunds).toHaveLength(2);
  });

  test("of an undo and a payout that race, exactly one takes effect", async () => {
    const { desk, stripe, wire, approved } = await stripeDesk({ database: "server" });
    for (let round = 0; round < 8; round++) {
      const { id, version } = await approved();
      let undoing: Promise<{ ok: boolean }> | undefined;
      wire.answer = (call) => {
        if (call.path === "/v1/disputes")
          undoing = undoApproval(desk, desk.manager, { refund_id: id, version });
        return stripe.answer(call);
      };
      await payRefund(desk, id);
      expect(stripe.refunds.filter(({ metadata }) => metadata.refund_id === id)).toHaveLength(
        (await undoing).ok ? 0 : 1,
      );
    }
  });

  test("a worker that stalls past its lease and then goes on still pays once", async () => {
    const { desk, stripe, wire, approved, ledger } = await stripeDesk({ database: "server" });
    const { id } = await approved();
    wire.answer = async (call) => {
      if (call.method !== "POST") return stripe.answer(call);
      wire.answer = (next) => stripe.answer(next);
      desk.clock.advance(10 * SECOND_MS);
      await payRefund(desk, id);
      return stripe.answer(call);
    };
    const withoutHeartbeat = { ...desk, clock: { now: desk.clock.now, after: () => () => {} } };
    await payRefund(withoutHeartbeat, id);
    expect(stripe.sends()).toHaveLength(2);
    expect(stripe.refunds).toHaveLength(1);
    expect(await ledger()).toEqual([5000n]);
  });

  test("a slow call keeps its lease", async () => {
    const { desk, stripe, wire, approved } = await stripeDesk({ database: "server" });
    const { id } = await approved();
    wire.answer = async (call) => {
      if (call.method !== "POST") return stripe.answer(call);
      wire.answer = (next) => stripe.answer(next);
      desk.clock.advance(10 * SECOND_MS);
      await expect
        .poll(async () => (await desk.db.payout.findFirst()).leaseUntil > desk.clock.now(), {
          timeout: 20_000,
        })
        .toBe(true);
      await payRefund(desk, id);
      return stripe.answer(call);
    };
    await payRefund(desk, id);
    expect(stripe.sends()).toHaveLength(1);
  });

  test("a locked payout holds up no other lease, nor health", async () => {
    const { desk, stripe, wire, approved } = await stripeDesk({ database: "server" });
    const { id } = await approved();
    const blocked = [];
    wire.answer = async (call) => {
      if (call.method === "POST")
        await desk.db.$transaction(async (tx) => {
          await tx.$executeRaw`SELECT FROM "Payout" FOR UPDATE`;
          for (let beat = 0; beat < 3; beat++) desk.clock.advance(SECOND_MS);
          const waiting = () => desk.db.$queryRaw`
            SELECT pid FROM pg_stat_activity
            WHERE datname = current_database() AND wait_event_type = 'Lock'`;
          blocked.push(await inLane("watch", waiting));
        });
      return stripe.answer(call);
    };
    await payRefund(desk, id);
    expect(blocked).toEqual([[]]);
  });
});
