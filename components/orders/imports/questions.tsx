"use client";

import type { ReactNode } from "react";
import { Select } from "@/components/ui/fields";
import { Card } from "@/components/ui/page";
import { ORDER_STATUSES } from "@/lib/domain/order";
import { label } from "@/lib/domain/words";
import type { Question } from "@/lib/imports/options";
import type { Preview } from "@/lib/imports/preview-import";

export type Answers = Partial<Record<Question | "encoding", string>>;

function asThemselves(values: string[]): Record<string, string> {
  return Object.fromEntries(values.map((value) => [value, value]));
}

const QUESTIONS: Record<keyof Answers, { ask: string; choices(): Record<string, string> }> = {
  date_order: {
    ask: "Which comes first in a date?",
    choices: () => ({ dmy: "The day: 03/04 is 3 April", mdy: "The month: 03/04 is 4 March" }),
  },
  time_zone: {
    ask: "Which time zone are the times in?",
    choices: () =>
      asThemselves([
        Intl.DateTimeFormat().resolvedOptions().timeZone,
        "UTC",
        ...Intl.supportedValuesOf("timeZone"),
      ]),
  },
  decimal_mark: {
    ask: "How are amounts written?",
    choices: () => ({
      point: "With a decimal point: 1,234.50",
      comma: "With a decimal comma: 1.234,50",
    }),
  },
  currency: {
    ask: "Which currency are the amounts in?",
    choices: () => asThemselves(Intl.supportedValuesOf("currency")),
  },
  status: {
    ask: "Where do the orders with no status stand?",
    choices: () => Object.fromEntries(ORDER_STATUSES.map((status) => [status, label(status)])),
  },
  pending: {
    ask: 'Were the "Pending" orders paid?',
    choices: () => ({
      paid: "Yes: it is the parcel that is pending",
      unpaid: "No: the payment is pending",
    }),
  },
  total_per: {
    ask: "What are rows that are alike in everything?",
    choices: () => ({
      row: "Several of one item: add them up",
      order: "One row, repeated: count it once",
    }),
  },
  refunded_per: {
    ask: "Whose refund is repeated on an order's rows?",
    choices: () => ({ row: "Each item's own: add them up", order: "The order's: count it once" }),
  },
  encoding: {
    ask: "Which script is the file's text in?",
    choices: () => ({
      "windows-1252": "Western European",
      "windows-1250": "Central European",
      "windows-1251": "Cyrillic",
      "windows-1253": "Greek",
      "windows-1255": "Hebrew",
      "windows-1256": "Arabic",
      shift_jis: "Japanese",
      "euc-kr": "Korean",
      gb18030: "Simplified Chinese",
      big5: "Traditional Chinese",
    }),
  },
};

interface QuestionsProps {
  open: Preview["questions"];
  needsEncoding: boolean;
  guessedEncoding?: string;
  answers: Answers;
  onAnswer(answers: Answers): void;
}

/** An answered question stays, so that its answer can be changed. */
export function Questions({
  open,
  needsEncoding,
  guessedEncoding,
  answers,
  onAnswer,
}: QuestionsProps): ReactNode {
  const asked = Object.keys({
    ...answers,
    ...open,
    ...((needsEncoding || guessedEncoding) && { encoding: true }),
  }) as (keyof Answers)[];
  if (asked.length === 0) return null;
  return (
    <Card
      title="What the file does not say"
      description="The desk does not guess about money or dates."
    >
      <div className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {asked.map((name) => {
          const example = name === "encoding" ? undefined : open[name];
          return (
            <Select
              key={name}
              label={QUESTIONS[name].ask}
              hint={
                name === "encoding"
                  ? guessedEncoding &&
                    `It was read as ${guessedEncoding}. Choose only if the names below look wrong.`
                  : example &&
                    `Row ${example.row}, ${example.message.replace(/ Set \w+[=,].*$/, "")}`
              }
              value={answers[name] ?? ""}
              onChange={({ target }) => onAnswer({ ...answers, [name]: target.value })}
            >
              <option value="">Choose…</option>
              {Object.entries(QUESTIONS[name].choices()).map(([value, text]) => (
                <option key={value} value={value}>
                  {text}
                </option>
              ))}
            </Select>
          );
        })}
      </div>
    </Card>
  );
}
