import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { sampleOrder } from "@/lib/testing/samples";
import { contradiction, makesClaims, withoutRules } from "./reply-claims";

const order = (id) => ({
  ...must(parseOrder(sampleOrder({ id }))),
  customerId: "c",
  deskMinor: 0n,
  creditMinor: 0n,
});
const refund = (orderId, status, amountMinor) => ({
  id: `rf-${orderId}`,
  orderId,
  status,
  amountMinor,
  currency: "GBP",
});
const NOTHING = {
  orders: [order("4412"), order("3907")],
  refunds: [],
  runRefundIds: [],
  previews: [],
  staffHaveWork: false,
  shopText: "Delivery costs £3.99.",
};
/** This run asked for £10 of a £50 order. An older refund of £20 was paid. */
const PENDING = {
  ...NOTHING,
  refunds: [refund("4412", "pending", 1000n), refund("3907", "paid", 2000n)],
  runRefundIds: ["rf-4412"],
};

const withheld = (reply, records) => makesClaims(reply) && contradiction(reply, records) !== null;

test.each([
  "Your refund has been paid.",
  "I've refunded £10.00 to your card.",
  "Done, the money is on its way!",
  "Your refund was **processed** successfully.",
  "Don't worry, it has been refunded.",
  "No problem: I have issued your refund.",
  "Your refund is approved.",
  "You will receive £10.00 in 3 days.",
  "I have requested £50.00.",
  "Your refund of £20.00 for order 4412 is pending.",
  "I have requested a refund of $10.00.",
  "I have requested a refund of 1900.",
  "We owe you 1,900 pounds.",
  "The money is now in your account.",
  "Refund complete!",
  "Your refund has cleared.",
  "Your items are refunded.",
  "The funds should appear in 3 days.",
  "I have cancelled your order.",
  "I have sent you an email.",
])("beside a pending refund, %j is withheld", (reply) => {
  expect(withheld(reply, PENDING)).toBe(true);
});

test.each([
  "I have requested a refund of £10.00 for order 4412. Our staff will review it.",
  "Your refund of £10 is waiting for approval, and has not been paid yet.",
  "Once it is approved, it will be paid to your card.",
  "You will get an email when it is approved.",
  "You paid £50.00, and 20% of that is £10.00.",
  "I have sent your request to our team for review.",
  "I've sent your refund request to our team for review.",
  "I've issued a refund request for £10.00.",
  "I've sent this to our support team.",
  "Once it is approved, it should arrive in 3 days.",
  "You'll receive an update here.",
  "A damaged item is refunded in full.",
  "You asked for £50.00, but the rule allows less.",
  "Damaged items are refunded in full within 30 days.",
  "Your refund of £20.00 for order 3907 has been paid.",
  "It arrived at 12.41 pm, 4 minutes early.",
])("beside a pending refund, %j passes", (reply) => {
  expect(withheld(reply, PENDING)).toBe(false);
});

test.each([
  ["I have submitted a refund request.", true],
  ["I have sent a refund request.", true],
  ["I have escalated this to our team.", true],
  ["Your refund has been sent.", true],
  ["Delivery costs £3.99.", false],
  ["Your order was sent yesterday, and cost £50.00.", false],
  ["Try 2 of them; all 3 are in stock.", false],
])("with nothing on record, %j is withheld: %s", (reply, expected) => {
  expect(withheld(reply, NOTHING)).toBe(expected);
});

test("a quoted rule claims nothing, but the words around it still do", () => {
  const rules = ["Whatever broke is refunded, up to £500.", "Refunded."];
  expect(withheld(withoutRules(`The rule says: "${rules[0]}"`, rules), PENDING)).toBe(false);
  expect(withheld(withoutRules(`${rules[0]} So yours has been refunded.`, rules), PENDING)).toBe(
    true,
  );
});
