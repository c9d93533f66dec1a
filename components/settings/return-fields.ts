import type { FieldGroup } from "./form/field-spec";

export const RETURN_FIELDS: FieldGroup[] = [
  {
    title: "Where returns go",
    description:
      "With an address or a label link, a customer is told at once how to send the goods, and the case waits out of the queue. With neither, staff tell them.",
    fields: [
      { path: "returns.address", kind: "lines", label: "Return address" },
      {
        path: "returns.label_url",
        kind: "text",
        label: "Label link",
        hint: "Your carrier's returns page. {number} and {order} in it are filled in.",
        empty: "None",
      },
      {
        path: "returns.days",
        kind: "number",
        label: "Days to post it",
        hint: "The customer is reminded once. A return that has not come a week after this lapses.",
      },
    ],
  },
  {
    title: "Offer in place of a refund",
    description:
      "Customers can choose these on their request. Staff can settle a request as any of them, ticked or not.",
    fields: [
      { path: "returns.offer_replacement", kind: "switch", label: "A replacement" },
      {
        path: "returns.offer_exchange",
        kind: "switch",
        label: "An exchange, such as another size",
      },
      { path: "returns.offer_store_credit", kind: "switch", label: "Store credit" },
    ],
  },
];
