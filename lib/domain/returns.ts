import { sum } from "./decimal";
import { parseAmount } from "./money";
import { describeUnits, toMilli, toQuantity } from "./order";
import type { Fact } from "./policy";

export const SETTLEMENTS = ["replacement", "exchange", "store_credit"] as const;

/** The ways to end a request with something other than money. */
export type Settlement = (typeof SETTLEMENTS)[number];

/** As it stands in a sentence for staff. */
export function settlementWords(settlement: Settlement): string {
  return settlement.replace("_", " ");
}

export const CONDITIONS = ["good", "damaged"] as const;

/** Units that staff have seen. Those recorded together share a `receiptId`, and are undone together. */
export type Arrival = {
  receiptId: string;
  /** As the refund's items call it. */
  lineId: string;
  milli: number;
  condition: (typeof CONDITIONS)[number];
  at: string;
};

/** The customer reads `reason`. `amount` is a decimal in the refund's currency. */
export type Deduction = { reason: string; amount: string };

/** The reasons that a rule gives. Unlike staff's own words, they are translated. */
export const POSTAGE = "Return postage";
export const DAMAGE = "Damage";

export function totalDeducted(deductions: Deduction[], currency: string): bigint {
  return sum(deductions.map(({ amount }) => parseAmount(amount, currency) ?? 0n));
}

export interface Units {
  line_id: string;
  name: string;
  quantity: number;
  unit?: string;
}

/** What should come back of one line, and what has. */
export interface Tally extends Omit<Units, "quantity"> {
  milli: number;
  goodMilli: number;
  damagedMilli: number;
  missingMilli: number;
}

type Measure = "milli" | "goodMilli" | "damagedMilli" | "missingMilli";

/** One for each line, however often `items` names it. */
export function tallyGoods(items: Units[], arrivals: Arrival[]): Tally[] {
  const tallies = new Map<string, Tally>();
  for (const { quantity, ...line } of items) {
    const milli = toMilli(quantity) + (tallies.get(line.line_id)?.milli ?? 0);
    tallies.set(line.line_id, {
      ...line,
      milli,
      goodMilli: 0,
      damagedMilli: 0,
      missingMilli: milli,
    });
  }
  for (const { lineId, milli, condition } of arrivals) {
    const tally = tallies.get(lineId);
    if (!tally) continue;
    tally[`${condition}Milli`] += milli;
    tally.missingMilli -= milli;
  }
  return [...tallies.values()];
}

export function unitsIn(tallies: Tally[], measure: Measure): Units[] {
  return tallies
    .filter((tally) => tally[measure] > 0)
    .map(({ line_id, name, unit, [measure]: milli }) => ({
      line_id,
      name,
      unit,
      quantity: toQuantity(milli),
    }));
}

export function listUnits(units: Units[]): string {
  return units.map((each) => describeUnits(each, each.quantity)).join(", ");
}

/** What the order's own record says. */
export const ALL_BACK = "The goods are recorded as returned";
export const NOT_BACK = "The goods are not recorded as returned yet";

const KEEPS_ITEM: Fact = {
  bearing: "silent",
  text: "Under the rule's amount, so nothing comes back: this rests on the customer's word",
};

function goodsFacts(tallies: Tally[]): Fact[] {
  const facts = [
    ["good", "proves", "Back in good order"],
    ["damaged", "silent", "Back damaged"],
    ["missing", "silent", "Not back yet"],
  ] as const;
  return facts.flatMap(([goods, bearing, words]) => {
    const units = unitsIn(tallies, `${goods}Milli`);
    return units.length > 0 ? [{ goods, bearing, text: `${words}: ${listUnits(units)}` }] : [];
  });
}

/** Puts what the desk knows of one refund's goods in place of what the order's record says. */
export function withGoods(facts: Fact[], goods: Tally[] | "kept"): Fact[] {
  const seen = goods === "kept" ? [] : goodsFacts(goods);
  const arrived = seen.filter((found) => found.goods !== "missing");
  return facts.flatMap((found) => {
    if (found.text === ALL_BACK) return [found, ...arrived];
    if (found.text !== NOT_BACK) return [found];
    if (goods === "kept") return [KEEPS_ITEM];
    return arrived.length > 0 ? seen : [found];
  });
}

export function isAboutMissingGoods({ goods, text }: Fact): boolean {
  return goods === "missing" || text === NOT_BACK;
}

/** Shares arrivals between the units that are picked, which get the good ones first, and the rest. */
export function splitArrivals(arrivals: Arrival[], picked: Units[]): [Arrival[], Arrival[]] {
  const room = new Map(picked.map(({ line_id, quantity }) => [line_id, toMilli(quantity)]));
  const [part, rest]: [Arrival[], Arrival[]] = [[], []];
  for (const condition of CONDITIONS)
    for (const arrival of arrivals.filter((one) => one.condition === condition)) {
      const milli = Math.min(arrival.milli, room.get(arrival.lineId) ?? 0);
      room.set(arrival.lineId, (room.get(arrival.lineId) ?? 0) - milli);
      if (milli > 0) part.push({ ...arrival, milli });
      if (milli < arrival.milli) rest.push({ ...arrival, milli: arrival.milli - milli });
    }
  return [part, rest];
}

/** Labels print these in groups, and people type them either way. */
export function plainNumber(typed: string): string {
  return typed.toUpperCase().replace(/[\s.-]/g, "");
}
