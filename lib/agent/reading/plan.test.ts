import { expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { ENGLISH, speak } from "@/lib/domain/saying";
import { planFor } from "./plan";
import { parseReading } from "./reading";
import { scopeOf } from "./scope";

const NOW = new Date("2026-12-20T12:00:00Z");

function order(id, status, names, changes = {}) {
  const lines = names.map((given, index) => {
    const [name, quantity = 1] = [given].flat();
    const shareMinor = 1000n * BigInt(quantity);
    return {
      id: `${index + 1}`,
      name,
      quantityMilli: quantity * 1000,
      unitPriceMinor: 1000n,
      shareMinor,
    };
  });
  const paidMinor = lines.reduce((total, line) => total + line.shareMinor, 0n);
  const none = {
    shippingMinor: 0n,
    taxMinor: 0n,
    discountMinor: 0n,
    deskMinor: 0n,
    creditMinor: 0n,
    refundedElsewhereMinor: 0n,
  };
  return {
    id,
    status,
    lines,
    paidMinor,
    currency: "GBP",
    startsAt: null,
    known: {},
    ...none,
    ...changes,
  };
}

const ORDERS = [
  order("1001", "delivered", ["Kettle", "Toaster", ["Mug", 4]]),
  order("1002", "delivered", ["Lamp (red)", "Lamp (blue)", "Rug"]),
  order("1003", "placed", ["Chair", "Kettle"]),
  order("1004", "shipped", ["Clock"]),
  order("1005", "delivered", ["Rug"]),
];

/** Each call as "tool order reason line×quantity", and then what is said. */
function planned(words, wishes, { orders = ORDERS, claims = [] } = {}) {
  const scope = scopeOf(DEFAULT_SETTINGS, { words, orders, now: NOW });
  const reading = parseReading(JSON.stringify({ wishes: [wishes].flat() }));
  const { calls, says, questions } = planFor(reading, scope, {
    rules: scope.rules,
    claims,
    now: NOW,
  });
  return [
    ...calls.map(({ name, arguments: { order_id, reason, items = [] } }) =>
      [name, order_id, reason, ...items.map((item) => `${item.line_id}×${item.quantity}`)]
        .filter(Boolean)
        .join(" "),
    ),
    ...questions.map(({ about, orders = [] }) => [about, ...orders.map(({ id }) => id)].join(" ")),
    ...says.map((said) => speak(said, ENGLISH)),
  ];
}

const back = (items, rest = {}) => ({ wants: "refund", reason: "changed_mind", items, ...rest });
const asks = (pattern) => [expect.stringMatching(pattern)];

test.each([
  [
    "the toaster and the clock broke",
    back(["Toaster", "Clock"], { reason: "damaged" }),
    ["issue_refund 1001 damaged 2×1", "issue_refund 1004 damaged 1×1"],
  ],
  ["two mugs", back(["Mug x2"]), ["issue_refund 1001 changed_mind 3×2"]],
  ["nine mugs", back(["Mug x9"]), ["issue_refund 1001 changed_mind 3×4"]],
  [
    "all of 1001 but the toaster",
    back(["order 1001"], { except: ["Toaster"] }),
    ["issue_refund 1001 changed_mind 1×1 3×4"],
  ],
  [
    "all of 1001 but the toaster",
    back(["order 1001"], { except: ["toaster"] }),
    ["issue_refund 1001 changed_mind 1×1 3×4"],
  ],
  [
    "tout 1001 sauf le grille-pain",
    back(["order 1001"], { except: ["grille-pain"] }),
    asks(/Which/),
  ],
  [
    "1001 goes back, and its kettle is broken",
    [back(["order 1001"]), back(["Kettle"], { reason: "damaged" })],
    ["issue_refund 1001 damaged 1×1", "issue_refund 1001 changed_mind"],
  ],
  [
    "all of 1002 but the rug",
    back(["order 1002"], { except: ["Rug of order 1005"] }),
    ["issue_refund 1002 changed_mind 1×1 2×1"],
  ],
  [
    "all of 1002, and I keep the rug of 1005",
    back(["order 1002"], { except: ["Rug of order 1005"] }),
    ["issue_refund 1002 changed_mind"],
  ],
  [
    "the mugs but one",
    back(["Mug x4"], { except: ["Mug x1"] }),
    ["issue_refund 1001 changed_mind 3×3"],
  ],
  [
    "I keep only the toaster",
    back([], { except: ["Toaster"] }),
    ["issue_refund 1001 changed_mind 1×1 3×4"],
  ],
  [
    "I keep the toaster, not the rest",
    back(["Toaster"], { words: "the rest", except: ["Toaster"] }),
    ["issue_refund 1001 changed_mind 1×1 3×4"],
  ],
  ["my refund for the toaster?", [{ wants: "track_refund" }, back([])], ["refunds"]],
  ["the toaster of 1001", back(["order 1001", "Toaster"]), ["issue_refund 1001 changed_mind 2×1"]],
  [
    "the toaster and the mugs",
    [back(["Toaster"]), { wants: "cancel", items: ["Mug"] }],
    ["issue_refund 1001 changed_mind 2×1 3×4"],
  ],
  ["return order 1003", back(["order 1003"]), ["cancel_order 1003"]],
  [
    "cancel the chair",
    { wants: "cancel", items: ["Chair"] },
    ["cancel_order 1003", "Order 1003 can only be cancelled as a whole."],
  ],
  [
    "cancel what you can",
    { wants: "cancel", items: ["order 1001", "order 1003", "order 1004"] },
    ["cancel_order 1003"],
  ],
  [
    "cancel what you can",
    { wants: "cancel", items: ["all pending orders"] },
    ["cancel_order 1003"],
  ],
  ["return the kettle", back(["Kettle of order 1003"]), ["issue_refund 1001 changed_mind 1×1"]],
  ["the rug of 1005", back(["Rug of order 1002"]), ["issue_refund 1005 changed_mind 1×1"]],
  [
    "return 1005, and where are the clock and my refund?",
    [back(["order 1005"]), { wants: "track_order", items: ["Clock"] }, { wants: "track_refund" }],
    ["issue_refund 1005 changed_mind", "orders 1004", "refunds"],
  ],
  ["the blue lamp", back(["Lamp (blue)"]), ["issue_refund 1002 changed_mind 2×1"]],
  [
    "the rug",
    back(["Rug of order 1002"]),
    asks(/Rug \(order 1002\) and Rug \(order 1005\)\. Which/),
  ],
  ["the lamp", back(["Lamp"]), asks(/Lamp \(red\).*Lamp \(blue\).*Which/)],
  ["the lamp", back(["Lamp (red)", "Lamp (blue)"], { words: "lamp" }), asks(/Which/)],
  ["refund me", back([]), asks(/Which/)],
  ["refund me", back(["Toaster"], { words: "" }), asks(/Which/)],
  ["the yacht", back(["Yacht"]), asks(/Which/)],
  ["order 9999", back(["order 9999"]), asks(/Which/)],
  ["the toaster", back(["Toaster"], { except: ["Toaster"] }), asks(/Which/)],
])("%j, read as %j", (words, wishes, expected) => {
  expect(planned(words, wishes)).toEqual(expected);
});

test("with nothing named, the only order is meant, unless an earlier refund could be", () => {
  const lamp = order("1", "delivered", ["Lamp"]);
  const refunded = order("2", "delivered", ["Rug"], { deskMinor: 1000n });
  expect(planned("Refund me", back([]), { orders: [lamp] })).toEqual([
    "issue_refund 1 changed_mind",
  ]);
  expect(planned("Refund me", back([]), { orders: [lamp, refunded] })).toEqual([
    "refunds",
    ...asks(/Which/),
  ]);
});

test("whoever cancels some of a line's units is told that the whole order would go", () => {
  const orders = [order("1", "placed", [["Mug", 3]])];
  const cancels = (item) => planned("Cancel mugs", { wants: "cancel", items: [item] }, { orders });
  expect(cancels("Mug x1")).toEqual([
    "cancel_order 1",
    "Order 1 can only be cancelled as a whole.",
  ]);
  expect(cancels("Mug x3")).toEqual(["cancel_order 1"]);
});

test("an item that is in a refund already does not hold up the rest", () => {
  const claim = {
    lineId: "1",
    fromMilli: 0,
    toMilli: 1000,
    reason: "damaged",
    percent: 100,
    layer: 0,
  };
  const claims = [{ ...claim, orderId: "1001", refundId: "r" }];
  expect(planned("kettle and toaster", back(["Kettle", "Toaster"]), { claims })).toEqual([
    "issue_refund 1001 changed_mind 2×1",
    "issue_refund 1001 changed_mind 1×1",
  ]);
});

test.each([
  ['Here:\n```json\n{"wishes":[{"wants":"thanks"}]}\n```', ["thanks"]],
  ['{"wishes":[{"wants":"a pony"},7]}', ["other", "other"]],
  ['{"order_id":"1"}', undefined],
  ["Which item broke?", undefined],
])("the answer %j is read as %j", (text, wants) => {
  expect(parseReading(text)?.wishes.map((wish) => wish.wants)).toEqual(wants);
});

test("a wish for a whole order is not lost beside one for its goods", () => {
  expect(
    planned("The mugs go back, and so does all of 1001.", [back(["Mug x4"]), back(["order 1001"])]),
  ).toEqual(["issue_refund 1001 changed_mind 3×4", "issue_refund 1001 changed_mind"]);
});

test("a second wish for other units of the same line goes to staff", () => {
  const wishes = [back(["Mug x1"]), back(["Mug x1"], { wants: "replacement", reason: "damaged" })];
  expect(planned("Refund one mug, and replace another.", wishes)).toEqual([
    "issue_refund 1001 changed_mind 3×1",
    "hand_off",
  ]);
});
