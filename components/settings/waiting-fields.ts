import { WEEKDAYS } from "@/lib/domain/opening-hours";
import { ENGLISH, saying, speak } from "@/lib/domain/saying";
import type { FieldGroup, FieldSpec } from "./form/field-spec";

export const WAITING_FIELDS: FieldGroup[] = [
  {
    title: "How long customers are told to wait",
    fields: [
      {
        path: "inbox.answer_hours",
        kind: "number",
        label: "Staff usually answer within, in hours",
        hint: "Said whenever a message is passed to staff.",
        empty: "The time after which a case is overdue",
      },
      {
        path: "payouts.bank_days",
        kind: "number",
        label: "Banks show a refund within, in working days",
        hint: "Said to a customer who asks where a paid refund is.",
      },
    ],
  },
  {
    title: "Opening hours",
    description:
      "When staff answer, on the shop's clock, such as 09:00-17:00. Leave every day empty to name no hours.",
    folded: true,
    fields: WEEKDAYS.map(
      (day): FieldSpec => ({
        path: `shop.opening_hours.${day}`,
        kind: "text",
        label: speak(saying("hours.weekday", { day }), ENGLISH),
        empty: "Closed",
      }),
    ),
  },
];
