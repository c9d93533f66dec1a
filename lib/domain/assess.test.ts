import fc from "fast-check";
import { expect, test } from "vitest";
import { parseOrder } from "@/lib/orders/order-input";
import { sampleOrder } from "@/lib/testing/samples";
import { assess } from "./assess";
import { DAY_MS, later, MINUTE_MS } from "./clock";
import { formatAmount } from "./money";
import { must } from "./result";
import { overpaidMinor } from "./shares";

const NOW = new Date("2026-12-20T12:00:00Z");
const ago = (durationMs) => later(NOW, -durationMs).toISOString();
const DAMAGED = { reason: "damaged", percent: 100, within_days: 30, text: "The rule." };
const LATE = { reason: "late", percent: 20, late_minutes: 30, text: "The rule." };

/** An order that remembers what it has been asked for. */
function book(changes, timeZone = "UTC") {
  const order = {
    ...must(parseOrder(sampleOrder(changes, NOW))),
    customerId: "c",
    deskMinor: 0n,
    creditMinor: 0n,
  };
  const live = [];
  const ask = (rule, items = null, additional = false) => {
    const answer = assess(
      order,
      rule,
      { items, additional, claimedMinor: null, askedAt: NOW, now: NOW, timeZone },
      live,
    );
    if (answer.kind !== "new") return answer.refusal?.code ?? answer.kind;
    live.push(...answer.claims.map((claim) => ({ ...claim, refundId: "earlier" })));
    order.deskMinor += answer.amountMinor;
    ask.verdict = answer.judgement.verdict;
    return answer.amountMinor;
  };
  return Object.assign(ask, { order });
}

const units = (line_id, quantity) => [{ line_id, quantity }];
const TWO_AT_50 = {
  lines: [{ id: "1", name: "Mug", quantity: 2, unit_price: "50.00" }],
  discount: "10.00",
  tax: "9.00",
  paid: "99.00",
};
const TWO_LINES = {
  lines: ["1", "2"].map((id) => ({ id, name: `Item ${id}`, quantity: 1, unit_price: "20.00" })),
  shipping: "5.00",
  paid: "45.00",
};

test("of two $50 units with $10 off and 10% tax, one refunds $49.50 and both $99.00", () => {
  expect(book(TWO_AT_50)(DAMAGED, units("1", 1))).toBe(4950n);
  expect(book(TWO_AT_50)(DAMAGED, units("1", 2))).toBe(9900n);
});

test("a second unit is a repeat until a person confirms another", () => {
  const ask = book(TWO_AT_50);
  const one = units("1", 1);
  expect([
    ask(DAMAGED, one),
    ask(DAMAGED, one),
    ask(DAMAGED, one, true),
    ask(DAMAGED, one, true),
  ]).toEqual([4950n, "repeat", 4950n, "nothing_left"]);
});

test("another line is an honest second refund, a mix is an overlap, and shipping goes with the last", () => {
  const ask = book(TWO_LINES);
  expect([
    ask(DAMAGED, units("1", 1)),
    ask(DAMAGED, [...units("1", 1), ...units("2", 1)]),
    ask(DAMAGED, units("2", 1)),
  ]).toEqual([2000n, "partial_overlap", 2500n]);
  expect(book(TWO_LINES)(DAMAGED)).toBe(4500n);
});

test("20% for lateness leaves 80% for a later claim", () => {
  const ask = book({});
  expect([ask(LATE), ask(LATE), ask(DAMAGED), ask(DAMAGED)]).toEqual([
    1000n,
    "repeat",
    4000n,
    "repeat",
  ]);
});

test.each([
  [units("9", 1), "unknown_line"],
  [units("1", 3), "bad_quantity"],
  [units("1", 0.5), "bad_quantity"],
])("%j is refused as %s", (items, code) => {
  expect(book(TWO_AT_50)(DAMAGED, items)).toBe(code);
});

test.each([
  ["on the window's last day", { delivered_at: ago(30 * DAY_MS), placed_at: null }, DAMAGED, "due"],
  ["with no dates", { delivered_at: null, placed_at: null }, DAMAGED, "check"],
  ["31 minutes late", { delivered_at: ago(0), promised_at: ago(31 * MINUTE_MS) }, LATE, "due"],
  ["said to be late, but on time", { delivered_at: ago(0), promised_at: ago(0) }, LATE, "check"],
  ["unwanted, and not back yet", {}, { ...DAMAGED, reason: "changed_mind" }, "check"],
  ["unwanted, and back", { returned_at: ago(0) }, { ...DAMAGED, reason: "changed_mind" }, "due"],
])("an order %s", (_what, changes, rule, verdict) => {
  const ask = book(changes);
  ask(rule);
  expect(ask.verdict).toBe(verdict);
});

test.each([
  ["past the window", { delivered_at: ago(31 * DAY_MS) }, DAMAGED, "not_due"],
  ["in a status that the rule leaves out", {}, { ...DAMAGED, statuses: ["placed"] }, "not_due"],
  ["of excluded items", {}, { ...DAMAGED, excluded_items: ["kettle"] }, "not_due"],
  ["refunded elsewhere", { refunded_elsewhere: "50.00" }, DAMAGED, "nothing_left"],
])("nothing is due on an order %s", (_what, changes, rule, code) => {
  expect(book(changes)(rule)).toBe(code);
});

const priced = (...lines) =>
  lines.map((line, index) => ({ id: String(index + 1), name: "Item", quantity: 1, ...line }));
const FIFTY_THIRTY = priced({ unit_price: "50.00" }, { unit_price: "30.00" });

test.each([
  [
    "each line's own tax",
    {
      lines: priced({ unit_price: "100.00", tax: "9.00" }, { unit_price: "100.00", tax: "21.00" }),
      tax: "30.00",
      paid: "230.00",
    },
    10_900n,
  ],
  [
    "tax on shipping",
    { lines: FIFTY_THIRTY, shipping: "10.00", tax: "18.00", shipping_tax: "2.00", paid: "108.00" },
    6000n,
  ],
  [
    "VAT that can only be on shipping too",
    { lines: FIFTY_THIRTY, shipping: "10.00", tax: "18.00", paid: "108.00" },
    6000n,
  ],
  [
    "VAT on the goods alone",
    { lines: FIFTY_THIRTY, shipping: "10.00", tax: "16.00", paid: "106.00" },
    6000n,
  ],
  [
    "free shipping",
    {
      lines: FIFTY_THIRTY,
      shipping: "10.00",
      discount: "10.00",
      shipping_discount: "10.00",
      paid: "80.00",
    },
    5000n,
  ],
  [
    "another line's discount",
    {
      lines: priced({ unit_price: "50.00" }, { unit_price: "30.00", discount: "10.00" }),
      paid: "70.00",
    },
    5000n,
  ],
  [
    "tax within the prices",
    {
      lines: priced({ unit_price: "50.00", tax: "8.33" }, { unit_price: "30.00", tax: "0.00" }),
      tax_included: true,
      paid: "80.00",
    },
    5000n,
  ],
])("the first line is worth what was paid for it, with %s", (_what, order, worth) => {
  const ask = book(order);
  expect([ask(DAMAGED, units("1", 1)), ask.verdict]).toEqual([worth, "due"]);
});

const SENT = { delivered_at: null, dispatch_only: true, placed_at: ago(50 * DAY_MS) };
const UNWANTED = { ...DAMAGED, reason: "changed_mind", requires_return: false };
const LOST = { ...DAMAGED, reason: "not_received" };
const ON_ITS_WAY = { status: "shipped", delivered_at: null, placed_at: ago(31 * DAY_MS) };
const doubt = (about) => ({ doubts: [{ about, text: "A column was not read" }] });

test.each([
  [
    "delivered on the promised day",
    { promised_at: "2026-12-19", delivered_at: "2026-12-19T10:15:00Z" },
    LATE,
    "check",
  ],
  [
    "delivered the day after it",
    { promised_at: "2026-12-18", delivered_at: "2026-12-19T10:15:00Z" },
    LATE,
    "due",
  ],
  [
    "promised for noon, and delivered some time that day",
    { promised_at: "2026-12-19T12:00:00Z", delivered_at: "2026-12-19" },
    LATE,
    "check",
  ],
  ["delivered in the future", { promised_at: ago(0), delivered_at: ago(-DAY_MS) }, LATE, "check"],
  [
    "returned in the future",
    { returned_at: ago(-DAY_MS) },
    { ...DAMAGED, reason: "changed_mind" },
    "check",
  ],
  ["in time from dispatch", { ...SENT, shipped_at: ago(29 * DAY_MS) }, DAMAGED, "due"],
  ["out of time from dispatch", { ...SENT, shipped_at: ago(32 * DAY_MS) }, DAMAGED, "check"],
  ["dispatched, and said to be lost", { ...SENT, shipped_at: ago(9 * DAY_MS) }, LOST, "check"],
  ["unwanted on day 31, before it has arrived", ON_ITS_WAY, UNWANTED, "due"],
  ["said to be lost on day 31", ON_ITS_WAY, LOST, "not_due"],
  [
    "on the evening of its last day",
    { placed_at: null, delivered_at: "2026-11-20T08:00:00Z" },
    DAMAGED,
    "due",
  ],
  ["with an unread column of money", doubt("money"), DAMAGED, "check"],
  ["in time, with an unread date", doubt("dates"), DAMAGED, "due"],
  [
    "out of time, with an unread date",
    { ...doubt("dates"), placed_at: null, delivered_at: ago(40 * DAY_MS) },
    DAMAGED,
    "check",
  ],
  ["disputed", { disputed: true }, DAMAGED, "check"],
  [
    "of a cardigan, where cards are excluded",
    { lines: priced({ name: "Wool cardigan", unit_price: "50.00" }) },
    { ...DAMAGED, excluded_items: ["card"] },
    "due",
  ],
  [
    "of gift cards, likewise",
    { lines: priced({ name: "Gift-Cards (2)", unit_price: "50.00" }) },
    { ...DAMAGED, excluded_items: ["gift card"] },
    "not_due",
  ],
])("only a known fact decides: an order %s", (_what, changes, rule, verdict) => {
  const ask = book(changes);
  const answer = ask(rule);
  expect(ask.verdict ?? answer).toBe(verdict);
});

test("a window ends with the shop's day, and a bare date is that date there", () => {
  const verdictIn = (timeZone) =>
    book({ placed_at: null, delivered_at: "2026-11-20" }, timeZone)(DAMAGED);
  expect([verdictIn("America/New_York"), verdictIn("Pacific/Auckland")]).toEqual([
    5000n,
    "not_due",
  ]);
});

test("sums that do not add up are a check for a part of the order, but not for all of it", () => {
  const [part, whole] = [1, 2].map(() => book({ lines: FIFTY_THIRTY, paid: "70.00" }));
  part(DAMAGED, units("1", 1));
  whole(DAMAGED);
  expect([part.verdict, whole.verdict]).toEqual(["check", "due"]);
});

test("any series of requests stays within what was paid, and asking for the rest then reaches it to within rounding", () => {
  const cents = (most) =>
    fc.bigInt({ min: 1n, max: most }).map((minor) => formatAmount(minor, "GBP"));
  const lines = fc.array(
    fc.record({ quantity: fc.integer({ min: 1, max: 4 }), unit_price: cents(20_000n) }),
    {
      minLength: 1,
      maxLength: 4,
    },
  );
  const request = fc.record({
    rule: fc.constantFrom(DAMAGED, LATE, { ...LATE, reason: "other", percent: 33 }),
    line: fc.nat(4),
    quantity: fc.integer({ min: 1, max: 4 }),
    additional: fc.boolean(),
  });
  fc.assert(
    fc.property(
      lines,
      fc.record({
        paid: cents(90_000n),
        discount: cents(2000n),
        tax: cents(2000n),
        shipping: cents(900n),
      }),
      fc.array(request),
      (given, totals, requests) => {
        const ask = book({
          ...totals,
          lines: given.map((line, index) => ({ ...line, id: String(index + 1), name: "Item" })),
        });
        for (const { rule, line, quantity, additional } of requests) {
          const items = line === 0 ? null : units(String(line), quantity);
          const made = typeof ask(rule, items, additional) === "bigint";
          if (made) expect(typeof ask(rule, items)).toBe("string");
          expect(ask.order.deskMinor).toBeLessThanOrEqual(ask.order.paidMinor);
        }
        ask(DAMAGED);
        expect(
          ask.order.paidMinor - overpaidMinor(ask.order) - ask.order.deskMinor,
        ).toBeLessThanOrEqual(BigInt(requests.length));
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});
