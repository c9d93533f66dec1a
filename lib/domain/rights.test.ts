import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { parseOrder } from "@/lib/orders/order-input";
import { sampleOrder } from "@/lib/testing/samples";
import { assess } from "./assess";
import { countryCode } from "./countries";
import type { Order } from "./order";
import type { Rule } from "./policy";
import { must } from "./result";
import { repaymentDeadline, ruleFor, rulesOf } from "./rights";

const BERLIN = "Europe/Berlin";
const DELIVERED = { placed_at: "2026-03-10T10:00:00Z", delivered_at: "2026-03-16T10:00:00Z" };
const RETURNED = { returned_at: "2026-03-17T10:00:00Z" };

function outcome(
  changes: object,
  {
    at = "2026-03-20T10:00:00Z",
    reason = "withdrawal",
    rules = DEFAULT_SETTINGS.policy.rules,
    shop = {},
  } = {},
): string {
  const given = must(parseOrder(sampleOrder({ country: "DE", ...DELIVERED, ...changes })));
  const order = {
    ...given,
    deskMinor: 0n,
    creditMinor: 0n,
    refundedElsewhereMinor: 0n,
  } as unknown as Order;
  const terms = {
    policy: { rules },
    shop: { withdrawal_countries: ["DE", "GB"], withdrawal_exempt_items: [], ...shop },
  };
  const rule = ruleFor(terms, order, reason);
  if (!rule) return "no rule";
  const now = new Date(at);
  const ask = { items: null, additional: false, claimedMinor: null, timeZone: BERLIN };
  const found = assess(order, rule, { ...ask, askedAt: now, now }, []);
  return found.kind === "new" ? `${found.judgement.verdict} ${found.amountMinor}` : found.kind;
}

test("the window ends with the shop's 14th day after delivery, across a change of clocks", () => {
  expect(outcome(RETURNED, { at: "2026-03-30T21:59:59Z" })).toBe("due 5000");
  expect(outcome(RETURNED, { at: "2026-03-30T22:00:00Z" })).toBe("refused");
  expect(repaymentDeadline(new Date("2026-03-20T23:30:00Z"), BERLIN).toISOString()).toBe(
    "2026-04-04T21:59:59.999Z",
  );
});

test.each([
  ["not sent", { status: "placed", delivered_at: null }, "check 5000"],
  ["on its way", { status: "shipped", delivered_at: null }, "check 5000"],
  ["partly delivered", { status: "shipped" }, "check 5000"],
  ["only known to be dispatched", { dispatch_only: true }, "check 5000"],
  ["delivered on an unknown day", { delivered_at: null }, "check 5000"],
  ["cancelled", { status: "cancelled", delivered_at: null }, "refused"],
])("months on, an order that is %s", (_what, changes, expected) => {
  expect(outcome(changes, { at: "2026-09-01T10:00:00Z" })).toBe(expected);
});

test.each([
  ["Deutschland", "due 5000"],
  ["UK", "due 5000"],
  ["US", "refused"],
  ["Switzerland", "refused"],
  [null, "check 5000"],
  ["Somewhere", "check 5000"],
])("an order to %s", (country, expected) => {
  expect(outcome({ ...RETURNED, country })).toBe(expected);
});

test("a shop's own rule for withdrawals can give more than the law, and never less", () => {
  const own = (terms: Partial<Rule>): Rule[] => [
    { reason: "withdrawal", percent: 100, text: "Ours.", ...terms },
  ];
  const mean = own({ percent: 10, within_days: 1, statuses: ["placed"], late_minutes: 5 });
  expect(outcome(RETURNED, { rules: mean })).toBe("due 5000");
  expect(outcome(RETURNED, { rules: own({ excluded_items: ["kettle"] }) })).toBe("check 5000");
  const late = { at: "2026-04-10T10:00:00Z", rules: own({ within_days: 30 }) };
  expect(outcome(RETURNED, late)).toBe("due 5000");
  expect(outcome({ country: "US" }, { rules: own({ percent: 10 }) })).toBe("due 500");
});

test("a withdrawal bears the return postage of a change of mind, but no flat cut for damage", () => {
  const charges = { return_postage: { EUR: "4.90" }, damage_percent: 50 };
  for (const reason of ["changed_mind", "withdrawal"]) {
    const rules = [{ reason, percent: 100, text: "Ours.", ...charges }];
    const shop = { withdrawal_countries: ["DE"], withdrawal_exempt_items: [] };
    const { return_postage, damage_percent } = rulesOf({ policy: { rules }, shop }).at(-1) ?? {};
    expect([return_postage, damage_percent]).toEqual([charges.return_postage, undefined]);
  }
});

test("goods that may be exempt, and services, go to a person", () => {
  const shop = { withdrawal_exempt_items: ["kettles"] };
  expect(outcome(RETURNED, { shop })).toBe("check 5000");
  expect(outcome({ ...RETURNED, starts_at: "2026-03-16T10:00:00Z" })).toBe("check 5000");
});

test("a late claim of a fault goes to a person, but only in a named country", () => {
  const late = { at: "2027-03-20T10:00:00Z", reason: "damaged" };
  expect(outcome({}, late)).toBe("check 5000");
  expect(outcome({ country: "US" }, late)).toBe("refused");
  expect(outcome({}, { ...late, reason: "late" })).toBe("refused");
});

test("with no country named, nothing changes", () => {
  const shop = { withdrawal_countries: [] };
  expect(outcome({}, { shop })).toBe("no rule");
  expect(outcome({}, { shop, at: "2027-03-20T10:00:00Z", reason: "damaged" })).toBe("refused");
  expect(rulesOf(DEFAULT_SETTINGS)).toEqual(DEFAULT_SETTINGS.policy.rules);
});

test("a union is no country", () => {
  expect(["fr", "España", "EU", "XX", ""].map(countryCode)).toEqual(["FR", "ES", null, null, null]);
});
