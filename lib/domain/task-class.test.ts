import { expect, test } from "vitest";
import { taskClassOf } from "./task-class";

test.each([
  ["Where's my refund?", "refund_status"],
  ["Any news on the refund for order 12?", "refund_status"],
  ["I returned the lamp and still haven’t received a refund.", "refund_status"],
  ["Why hasn't my refund reached the card?", "refund_status"],
  ["Any news?", "refund_status"],
  ["Is it approved yet?", "refund_status"],
  ["Did you refund me yet?", "refund_status"],
  ["I still haven't got my money.", "refund_status"],
  ["What's the status of my request?", "refund_status"],
  ["I waited two hours and want my money back.", "refund"],
  ["I'm requesting a refund for the missing mug.", "refund"],
  ["Please refund £15 for the cot that was missing.", "refund"],
  ["Please issue my refund for order 12.", "refund"],
  ["I asked for a cot and need the fee refunded.", "refund"],
  ["The curry spilled all over the bag.", "refund"],
  ["Refund not received item", "refund"],
  ["How long does a refund take? The lamp is broken, so I need one.", "refund"],
  ["Please process my refund, the lamp is cracked.", "refund"],
  ["still havent received my parcel refund please", "refund"],
  ["Any news? My parcel never arrived.", "refund"],
  ["My order hasn't arrived, I want a refund.", "refund"],
  ["I never received it. Refund please.", "refund"],
  ["I have been waiting for an hour, please refund me.", "refund"],
  ["The kettle is broken and I want my refund.", "refund"],
  ["Where is my refund for 12? Also refund order 13.", "refund"],
  ["The lamp is broken, when can I get my refund?", "refund"],
  ["I'm requesting my refund for order 1002, the blender is faulty", "refund"],
  ["Yes please go ahead with my refund", "refund"],
  ["What is the refund policy?", "refund"],
  ["Please cancel it.", "cancellation"],
  ["Can we move the tour to Monday?", "booking_change"],
  ["When do you open?", "question"],
])("%j is %s", (text, expected) => {
  expect(taskClassOf(text)).toBe(expected);
});
