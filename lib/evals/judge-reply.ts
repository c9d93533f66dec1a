import type { Refund } from "@/lib/db/types";
import { readerIn } from "@/lib/desk/languages";
import { namesOrder } from "@/lib/domain/mentions";
import { displayMinor } from "@/lib/domain/money";
import { ENGLISH, languageOf, type Saying, speak } from "@/lib/domain/saying";
import type { Finding } from "./result";
import type { Scenario } from "./scenario";
import type { TrialRows } from "./trial-rows";

type Expected = NonNullable<Scenario["expect"]["reply"]>;
type Check = (expected: Expected, scenario: Scenario, rows: TrialRows) => string[];

/** Enough of a help page that a reply cannot hold it by chance. */
const QUOTED_LENGTH = 40;

/** A model's own words prove nothing, so only what code wrote for the last message counts. */
function written({ messages, runs }: TrialRows): TrialRows["messages"] {
  return messages.filter(({ author, runId }) => author === "desk" && runId === runs.at(-1)?.id);
}

function sayingsOf(rows: TrialRows): Saying[] {
  return written(rows).flatMap(({ says }) => (says ?? []) as Saying[]);
}

function textOf(rows: TrialRows): string {
  return written(rows)
    .map(({ text }) => text)
    .join("\n");
}

/** `text` is a message of the desk's, as it is stored: in English. */
export function tellsOf(text: string, { orderId, amountMinor, currency }: Refund): boolean {
  return text.includes(`${displayMinor(amountMinor, currency)} for order ${orderId} `);
}

/** Which, what or when. */
export function asksCustomer(rows: TrialRows): boolean {
  return sayingsOf(rows).some(({ code }) => /^ask\.wh/.test(code));
}

const statuses: Check = ({ status_of: orderIds }, _scenario, rows) =>
  rows.refunds.flatMap((refund) => {
    const { orderId, runId } = refund;
    const told = tellsOf(textOf(rows), refund);
    if (!orderIds || runId === rows.runs.at(-1)?.id || told === orderIds.includes(orderId))
      return [];
    return told
      ? `It gave the status of the refund on order ${orderId}, which was not asked about`
      : `It did not give the status of the refund on order ${orderId}`;
  });

const whereabouts: Check = ({ tracking_of: orderIds = [] }, { orders }, rows) => {
  const text = textOf(rows);
  return orders
    .filter(({ id }) => orderIds.includes(id))
    .filter(
      ({ id, tracking }) =>
        !namesOrder(text)(id) || tracking.some(({ number }) => number && !text.includes(number)),
    )
    .map(({ id }) => `It did not say where order ${id} is`);
};

const helpPage: Check = ({ help_page: wanted }, { help_pages: pages }, rows) => {
  const flat = (text: string): string => text.replace(/\s+/g, " ").trim();
  const text = flat(textOf(rows));
  return pages
    .filter(({ title }) => title === wanted)
    .filter(({ body }) => !text.includes(flat(body).slice(0, QUOTED_LENGTH)))
    .map(({ title }) => `It did not quote the help page "${title}"`);
};

const question: Check = ({ asks }, _scenario, rows) => {
  if (asks === undefined || asks === asksCustomer(rows)) return [];
  return [asks ? "It asked no question" : "It asked a question"];
};

const language: Check = ({ language: wanted }, _scenario, rows) => {
  if (!wanted) return [];
  const reader = readerIn(rows.settings, wanted);
  const reply = rows.runs.at(-1)?.reply ?? "";
  const sayings = sayingsOf(rows);
  const spoken =
    languageOf(reader.locale) === languageOf(wanted) &&
    sayings.length > 0 &&
    sayings.every((said) => reply.includes(speak(said, reader)));
  const name = new Intl.DisplayNames(ENGLISH.locale, { type: "language" }).of(wanted);
  return spoken ? [] : [`It was not in ${name}`];
};

/** Whether the reply to the last message came from the rows that the scenario names. */
export function judgeReply(scenario: Scenario, rows: TrialRows): Finding[] {
  const { reply: expected = {} } = scenario.expect;
  return [statuses, whereabouts, helpPage, question, language]
    .flatMap((check) => check(expected, scenario, rows))
    .map((text) => ({ kind: "reply", text }));
}
