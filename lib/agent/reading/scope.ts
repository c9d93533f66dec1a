import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { languages } from "@/lib/desk/languages";
import type { Settings } from "@/lib/desk/settings/schema";
import type { Order } from "@/lib/domain/order";
import { rulesOf } from "@/lib/domain/rights";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import type { ChatMessage } from "@/lib/providers/model/model";
import type { LiveRun } from "@/lib/runs/live-run";
import { searchHelp } from "@/lib/support/help/search-help";
import { ALL_RULES, type Scope } from "./ask";
import { choicesFor } from "./choices";

const MAX_PAGES = 12;
const MAX_EARLIER_TURNS = 4;

interface Given {
  words: string;
  history?: ChatMessage[];
  orders: Order[];
  /** The titles of help pages. */
  pages?: string[];
  now: Date;
}

export function scopeOf(settings: Settings, given: Given): Scope {
  const { words, history = [], orders, pages = [], now } = given;
  const latest = history.slice(-MAX_EARLIER_TURNS);
  const earlier = latest.slice(latest[0]?.role === "assistant" ? 1 : 0);
  const own = earlier.filter(({ role }) => role === "user").map(({ content }) => content);
  const said = [...own, words].join("\n");
  const rules = rulesOf(settings);
  const ruleTopics = settings.tools.get_policy
    ? [ALL_RULES, ...rules.map(({ reason }) => reason)]
    : [];
  return {
    words,
    said,
    earlier,
    choices: choicesFor(said, orders),
    rules,
    topics: [...pages, ...ruleTopics],
    languages: languages().map(({ locale }) => locale),
    now,
    timeZone: settings.shop.time_zone,
  };
}

/** A few pages are all offered, as search knows only English. Of many, the best matches lead. */
async function helpTitles(tx: Tx, words: string): Promise<string[]> {
  const pages = await tx.$queryRaw<{ title: string }[]>`
    SELECT title FROM "HelpPage" ORDER BY id LIMIT ${MAX_PAGES + 1}`;
  const best = pages.length > MAX_PAGES ? await searchHelp(tx, words) : [];
  return [...new Set([...best, ...pages].map(({ title }) => title))].slice(0, MAX_PAGES);
}

/** Null where the message is not read: for the agent, and where the model may not see orders. */
export async function loadScope(
  { db, clock }: Desk,
  { mode, settings, customerId }: LiveRun,
  said: Pick<Given, "words" | "history">,
): Promise<Scope | null> {
  if (mode === "agent" || !settings.tools.list_orders) return null;
  return scopeOf(settings, {
    ...said,
    orders: await ordersOfCustomer(db, customerId),
    pages: settings.tools.search_help ? await helpTitles(db, said.words) : [],
    now: clock.now(),
  });
}
