import { expect, test } from "vitest";
import { currentSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { repaymentDeadline } from "@/lib/domain/rights";
import { correctRequest } from "@/lib/support/conversations/own-request";
import { addOrder, addRefund, askRefund } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { queuePage } from "@/lib/views/inbox/queue";
import { approveRefund } from "./approve-refund";
import { replayRule } from "./policy/replay-rule";

const IN_GERMANY = { shop: { withdrawal_countries: ["de"] } };
const TWO_ITEMS = {
  country: "DE",
  lines: [
    { id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" },
    { id: "2", name: "Toaster", quantity: 1, unit_price: "30.00" },
  ],
  shipping: "4.90",
  paid: "84.90",
};
const only = (line_id: string) => ({ reason: "withdrawal", items: [{ line_id, quantity: 1 }] });

test("a change of mind gets the shop's rule or the law, whichever gives more", async () => {
  const desk = await testDesk({ settings: IN_GERMANY });
  const outcome = async (terms: object | null, days: number, country = "DE") => {
    const rules = terms ? [{ reason: "changed_mind", percent: 100, text: "Ours.", ...terms }] : [];
    must(await updateSettings(desk, desk.admin, { policy: { rules } }));
    const delivered_at = later(desk.clock.now(), -days * DAY_MS).toISOString();
    const order = await addOrder(desk, { ...TWO_ITEMS, country, placed_at: null, delivered_at });
    const asked = await askRefund(desk, order, { reason: "changed_mind" });
    if (!asked.ok) return asked.code;
    const { reason, amountMinor, repayBy } = asked.value.refund;
    return `${reason} ${amountMinor}${repayBy ? " with a deadline" : ""}`;
  };
  const byLaw = "withdrawal 8490 with a deadline";
  expect(await outcome({ within_days: 7 }, 10)).toBe(byLaw);
  expect(await outcome({ percent: 80 }, 10)).toBe(byLaw);
  expect(await outcome({ excluded_items: ["toaster"] }, 10)).toBe(byLaw);
  expect(await outcome(null, 10)).toBe(byLaw);
  expect(await outcome({}, 10)).toBe("changed_mind 8490 with a deadline");
  expect(await outcome({ percent: 80 }, 20)).toBe("changed_mind 6792");
  expect(await outcome({ within_days: 7 }, 20)).toBe("not_due");
  expect(await outcome({ within_days: 7 }, 10, "US")).toBe("not_due");
  const replay = await replayRule(desk.db, { reason: "changed_mind", rule: null });
  expect([replay.replayed, replay.changed]).toEqual([4, 0]);
  const refused = await updateSettings(desk, desk.admin, {
    shop: { withdrawal_countries: ["EU"] },
  });
  expect(refused).toMatchObject({ ok: false, message: expect.stringContaining("country") });
});

test("delivery is repaid with the last item, and a correction keeps the day of the notice", async () => {
  const desk = await testDesk({ settings: IN_GERMANY });
  const order = await addOrder(desk, TWO_ITEMS);
  expect((await addRefund(desk, order, only("1"))).amountMinor).toBe(5000n);
  expect((await addRefund(desk, order, only("2"))).amountMinor).toBe(3490n);

  const { id: orderId, customerId } = await addOrder(desk, TWO_ITEMS);
  const first = await addRefund(desk, { id: orderId, customerId }, { reason: "withdrawal" });
  expect(first.repayBy).toEqual(repaymentDeadline(desk.clock.now(), "UTC"));
  desk.clock.advance(20 * DAY_MS);
  const origin = { actor: desk.support, source: "guided" } as const;
  const request = { ...only("1"), orderId, customerId, origin };
  const corrected = await desk.db.$transaction(async (tx) =>
    correctRequest(desk, tx, await currentSettings(tx), first.id, request),
  );
  expect(must(corrected)).toMatchObject({ amountMinor: 5000n, repayBy: first.repayBy });
});

test("cases with a deadline lead the queue, nearest first, on every page and until paid", async () => {
  const desk = await testDesk({ settings: IN_GERMANY });
  const refunds = [];
  for (const [id, reason] of Object.entries({
    a: "damaged",
    b: "withdrawal",
    c: "damaged",
    d: "withdrawal",
  })) {
    const unsent = { id, country: "DE", status: "placed", delivered_at: null };
    refunds.push(await addRefund(desk, await addOrder(desk, unsent), { reason }));
    desk.clock.advance(DAY_MS);
  }
  const listed = async (view: "waiting" | "to_pay", limit: number) => {
    let orders = "";
    for (let cursor: string | null | undefined; cursor !== null; ) {
      const page = await queuePage(desk, desk.manager, { view, limit, cursor });
      orders += page.data.map(({ orderId }) => orderId).join("");
      cursor = page.next_cursor;
    }
    return orders;
  };
  for (const limit of [1, 2, 3, 50]) expect(await listed("waiting", limit)).toBe("bdac");

  for (const { id, version } of refunds.toReversed()) {
    must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
    desk.clock.advance(1000);
  }
  expect([await listed("waiting", 1), await listed("to_pay", 1)]).toEqual(["", "bdca"]);
});
