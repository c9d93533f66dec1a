import { expect, test } from "vitest";
import { taskClassOf } from "./task-class";

test.each([
  ["Where's my refund?", "refund_status"],
  ["Any news on the refund for order 12?", "refund_status"],
  ["I returned the lamp and still haven’t received a refund.", "refund_status"],
  ["Why hasn't my refund reached the card?", "refund_status"],
  ["My order hasn't arrived, I want a refund.", "refund"],
  ["I never received it. Refund please.", "refund"],
  ["I have been waiting for an hour, please refund me.", "refund"],
  ["The kettle is broken and I want my refund.", "refund"],
  ["Where is my refund for 12? Also refund order 13.", "refund"],
  ["What is the refund policy?", "refund"],
  ["Please cancel it.", "cancellation"],
  ["Can we move the tour to Monday?", "booking_change"],
  ["When do you open?", "question"],
])("%j is %s", (text, expected) => {
  expect(taskClassOf(text)).toBe(expected);
});
