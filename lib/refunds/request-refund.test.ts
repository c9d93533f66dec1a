import { expect, test } from "vitest";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { startRefund } from "@/lib/support/cases/start-refund";
import { kitchenOrder } from "@/lib/testing/kitchen-order";
import { askRefund } from "@/lib/testing/samples";
import { replayRule } from "./policy/replay-rule";
import { rejectRefund } from "./reject-refund";

const start = (desk, kind, amount) =>
  startRefund(desk, desk.support, {
    request_id: `${kind} ${amount}`,
    order_id: "A",
    additional: false,
    ask: { kind, amount, note: "Agreed by phone" },
  });
const DAMAGED = { reason: "damaged", percent: 100, text: "The rule." };

test("after goodwill, a request for the goods is a check, and so is one that already waited", async () => {
  const { desk, ask, reread } = await kitchenOrder();
  const waiting = await ask("2");
  must(await start(desk, "goodwill", "10.00"));
  expect([waiting.verdict, (await reread(waiting)).verdict, (await ask("1")).verdict]).toEqual([
    "due",
    "check",
    "check",
  ]);
});

test.each([
  ["80.00", { apart: true, provider: "manual" }],
  ["160.00", { apart: false }],
])(
  "with %s on record as paid, a second charge goes back once and leaves the goods refundable",
  async (paid, stored) => {
    const { desk, ask, reread } = await kitchenOrder({ paid });
    const { refundId } = must(await start(desk, "overpayment", "80.00"));
    expect(await reread({ id: refundId })).toMatchObject({ reason: "overpayment", ...stored });
    expect(await start(desk, "overpayment", "1.00")).toMatchObject({ code: "claim_too_high" });
    expect((await ask()).amountMinor).toBe(8000n);
  },
);

test("shipping can be asked for alone, once", async () => {
  const { ask } = await kitchenOrder({ shipping: "4.95", paid: "84.95" });
  const shipping = await ask("shipping");
  expect(shipping).toMatchObject({ amountMinor: 495n, items: [{ line_id: "(shipping)" }] });
  expect([(await ask("(shipping)")).id, (await ask()).amountMinor]).toEqual([shipping.id, 8000n]);
});

test("shipping comes with the last of the goods, and goes again if the first are rejected", async () => {
  const { desk, ask, reread } = await kitchenOrder({ shipping: "5.00", paid: "85.00" });
  const [kettle, toaster] = [await ask("1"), await ask("2")];
  expect([kettle.amountMinor, toaster.amountMinor]).toEqual([5000n, 3500n]);
  must(await rejectRefund(desk, desk.manager, { refund_id: kettle.id, version: 1, note: "No." }));
  expect((await reread(toaster)).amountMinor).toBe(3000n);
  expect((await ask("1")).amountMinor).toBe(5500n);
});

test("each declined request is kept, so a replay counts them all", async () => {
  const { desk, order } = await kitchenOrder();
  desk.clock.advance(40 * DAY_MS);
  for (const line_id of ["2", "1", "1"])
    await askRefund(desk, await order(), { items: [{ line_id, quantity: 1 }] });
  const replay = await replayRule(desk.db, { reason: "damaged", rule: DAMAGED });
  expect([replay.replayed, replay.totals[0].after.amount]).toEqual([2, "80.00"]);
});

test("a replay that lifts an exclusion counts the whole-order request that it trimmed", async () => {
  const { desk, ask } = await kitchenOrder();
  must(
    await updateSettings(desk, desk.admin, {
      policy: { rules: [{ ...DAMAGED, excluded_items: ["toaster"] }] },
    }),
  );
  expect((await ask()).amountMinor).toBe(5000n);
  const replay = await replayRule(desk.db, { reason: "damaged", rule: DAMAGED });
  expect(replay.totals[0].difference.amount).toBe("30.00");
});
