import fc from "fast-check";
import { expect, test } from "vitest";
import { sum } from "@/lib/domain/decimal";
import { refundableMinor } from "@/lib/domain/order";
import { matchOutside } from "@/lib/domain/outside-refunds";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { KETTLE, kitchenOrder, TOASTER } from "@/lib/testing/kitchen-order";
import { sampleOrder } from "@/lib/testing/samples";
import { correctRefundedElsewhere } from "./correct-figure";
import { markPaid } from "./mark-paid";
import { undoApproval } from "./undo-approval";

const SHEET = { from: "sheet" } as const;
const pay = (desk, { id }) =>
  markPaid(desk, desk.support, { refund_id: id, reference: "bank" }).then(must);

test.each(["before", "after"])(
  "a payment by hand that an export shows %s it is marked paid counts once",
  async (when) => {
    const { desk, send, ask, approve, order, reread } = await kitchenOrder();
    const kettle = await approve(await ask("1"));
    if (when === "after") await pay(desk, kettle);
    await send({ refunded_elsewhere: "50.00" }, SHEET);
    if (when === "before") {
      expect((await reread(kettle)).statusDetail).toContain("do not pay it again");
      await pay(desk, kettle);
    }
    await send({ refunded_elsewhere: "50.00", notes: "Sent again" }, SHEET);
    expect(await reread(kettle)).toMatchObject({ status: "paid", amountMinor: 5000n });
    expect(refundableMinor(await order())).toBe(3000n);
    expect(await ask("2")).toMatchObject({ amountMinor: 3000n, verdict: "due" });
  },
);

test("a full refund stays approved when the export calls the order cancelled and refunded", async () => {
  const { send, ask, approve, reread } = await kitchenOrder();
  const whole = await approve(await ask());
  await send({ refunded_elsewhere: "80.00", status: "cancelled" }, SHEET);
  expect(await reread(whole)).toMatchObject({ status: "approved", amountMinor: 8000n });
});

test("what a total holds beyond the desk's payment counts, and so does a later figure from the API", async () => {
  const { desk, send, ask, approve, order } = await kitchenOrder();
  await pay(desk, await approve(await ask("1")));
  await send({ refunded_elsewhere: "60.00" }, SHEET);
  expect((await order()).refundedElsewhereMinor).toBe(1000n);
  await send({ refunded_elsewhere: "15.00" });
  expect((await order()).refundedElsewhereMinor).toBe(1500n);
});

test("a refund that was on record before the request is another refund", async () => {
  const { desk, send, ask, approve, order } = await kitchenOrder();
  await send({ refunded_elsewhere: "30.00" }, SHEET);
  const toaster = await ask("2");
  expect(toaster.verdict).toBe("check");
  await pay(desk, await approve(toaster));
  await send({ refunded_elsewhere: "30.00", notes: "Sent again" }, SHEET);
  expect(refundableMinor(await order())).toBe(2000n);
  expect(await ask("1")).toMatchObject({ amountMinor: 2000n, verdict: "check" });
});

test("one that was refunded in the shop while it waited is counted once, as a question", async () => {
  const { desk, send, ask, approve } = await kitchenOrder();
  const toaster = await ask("2");
  await send({ refunded_elsewhere: "30.00" }, SHEET);
  expect((await approve(toaster)).statusDetail).toContain("do not pay it again");
  await pay(desk, toaster);
  expect(await ask("1")).toMatchObject({ amountMinor: 5000n, verdict: "check" });
});

test("a payment by hand that had to be approved again is still found in the total that held it", () => {
  const [askedAt, seenAt, decidedAt] = [0, 1, 2].map((ms) => new Date(ms));
  const own = {
    id: "r",
    amountMinor: 20n,
    askedAt,
    decidedAt,
    byHand: true,
    wasStopped: true,
    reference: null,
  };
  expect(
    matchOutside([{ id: "s", source: "sheet", amountMinor: 40n, seenAt }], [own]),
  ).toMatchObject({
    elsewhereMinor: 20n,
    matches: [{ isSure: false }],
  });
});

test("a match that only the amount supports is a question for whoever decides next", async () => {
  const { desk, send, ask, approve } = await kitchenOrder();
  await pay(desk, await approve(await ask("1")));
  await send({ refunded_elsewhere: "50.00" });
  expect(await ask("2")).toMatchObject({ amountMinor: 3000n, verdict: "check" });
});

test("a payment by hand that the desk stopped may have gone already, and the next approver is told", async () => {
  const { desk, send, ask, approve } = await kitchenOrder();
  await approve(await ask("1"));
  await send({ lines: [{ ...KETTLE, unit_price: "20.00" }, TOASTER], paid: "50.00" });
  expect(JSON.stringify((await ask("2")).facts)).toContain(
    "£50.00 (Damaged) was approved for payment by hand",
  );
  expect(await desk.db.alert.count({ where: { kind: "cut_by_hand" } })).toBe(1);
});

test("undoing a matched approval counts the shop's refund again", async () => {
  const { desk, send, ask, approve, order, reread } = await kitchenOrder();
  const kettle = await approve(await ask("1"));
  await send({ refunded_elsewhere: "50.00" }, SHEET);
  must(
    await undoApproval(desk, desk.manager, {
      refund_id: kettle.id,
      version: (await reread(kettle)).version,
    }),
  );
  expect((await order()).refundedElsewhereMinor).toBe(5000n);
  expect(await reread(kettle)).toMatchObject({ status: "pending", verdict: "check" });
});

test.each([
  ["the kettle's price", { refunded_elsewhere: "50.00" }, ["check", "due"]],
  ["no item's price", { refunded_elsewhere: "12.00" }, ["check", "check"]],
  [
    "named for the toaster",
    { lines: [KETTLE, { ...TOASTER, refunded: "12.00" }] },
    ["due", "check"],
  ],
])(
  "after an outside refund of %s, the kettle and the toaster are judged apart",
  async (_what, first, verdicts) => {
    const found = [];
    for (const lineId of ["1", "2"])
      found.push((await (await kitchenOrder(first)).ask(lineId)).verdict);
    expect(found).toEqual(verdicts);
  },
);

test("more refunded than paid is refused, and a manager corrects a figure that was too high", async () => {
  expect(parseOrder(sampleOrder({ refunded_elsewhere: "120.00" }))).toMatchObject({ ok: false });
  const { desk, send, order } = await kitchenOrder({ refunded_elsewhere: "72.00" });
  const warnings = [];
  await send({ refunded_elsewhere: "7.20" }, { ...SHEET, warn: (text) => warnings.push(text) });
  expect([(await order()).refundedElsewhereMinor, warnings.length]).toEqual([7200n, 1]);

  const correction = { order_id: "A", shown: "72.00", amount: "7.20", note: "A slipped point" };
  must(await correctRefundedElsewhere(desk, desk.manager, correction));
  expect(await correctRefundedElsewhere(desk, desk.admin, correction)).toMatchObject({
    code: "stale_figure",
  });
  await send({ refunded_elsewhere: "7.20", notes: "Sent again" }, SHEET);
  expect((await order()).refundedElsewhereMinor).toBe(720n);
  expect(await desk.db.auditEntry.findMany({ where: { action: "order.corrected" } })).toMatchObject(
    [{ actorId: desk.manager.id, detail: { refunded_outside: "£72.00 to £7.20" } }],
  );
});

test("a total is read as the payments that add up to it, whichever came first", () => {
  const at = new Date(0);
  const own = [15n, 15n, 35n].map((amountMinor, id) => ({
    id: String(id),
    amountMinor,
    decidedAt: at,
    byHand: true,
    reference: null,
  }));
  const sheet = { id: "s", source: "sheet", amountMinor: 50n, seenAt: at };
  expect(matchOutside([sheet], own).elsewhereMinor).toBe(0n);
  own[1].decidedAt = new Date(1);
  const next = { ...sheet, id: "t", amountMinor: 15n, seenAt: new Date(2) };
  expect(matchOutside([sheet, next], own).elsewhereMinor).toBe(0n);
});

test("matching loses no money and makes none, and takes each of our refunds once", () => {
  const minor = fc.constantFrom(10n, 20n, 30n, 50n, 80n);
  const time = fc.nat(5).map((ms) => new Date(ms));
  const row = fc.record({
    source: fc.constantFrom("sheet", "shop", "settled"),
    amountMinor: minor,
    seenAt: time,
  });
  const refund = fc.record({ amountMinor: minor, decidedAt: time, byHand: fc.boolean() });
  const numbered = (list) =>
    list.map((one, index) => ({ ...one, id: String(index), reference: null }));
  const total = (list) => sum(list.map(({ amountMinor }) => amountMinor));
  fc.assert(
    fc.property(fc.array(row), fc.array(refund), (rows, own) => {
      const { matches, elsewhereMinor } = matchOutside(numbered(rows), numbered(own));
      expect(total(matches) + elsewhereMinor).toBe(total(rows));
      expect(new Set(matches.map(({ refundId }) => refundId)).size).toBe(matches.length);
    }),
    { seed: 11, numRuns: 500 },
  );
});
