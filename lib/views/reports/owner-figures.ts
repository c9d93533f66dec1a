import type { Tx } from "@/lib/db/types";
import { address } from "@/lib/domain/address";
import { GOODWILL_REASONS } from "@/lib/domain/goodwill";
import { displayMinor } from "@/lib/domain/money";
import type { Period } from "@/lib/domain/period";
import { count, label, span } from "@/lib/domain/words";
import { CONTACTS_PATH, type ContactFilter } from "./contact-rows";
import { largestFirst, type Share } from "./dashboard";
import type { Figure } from "./dashboard-costs";
import { type CaseFigure, figureAddress } from "./figure-cases";
import { percentile } from "./tallies/percentile";
import {
  addUp,
  CASE_MEASURES,
  CONTACT_MEASURES,
  groupBy,
  only,
  readTallies,
  type Tally,
} from "./tallies/read-tallies";

const MAX_PRODUCTS = 10;

const PERCENT = new Intl.NumberFormat("en", { style: "percent", maximumSignificantDigits: 3 });

/** Either all real, or all of a scripted model and demo payments. */
export interface OwnerFigures {
  demo: boolean;
  service: Figure[];
  refundRate: Figure;
  reasons: Share[];
  /** Those with the most refunded cases. */
  products: Share[];
  moreProducts: number;
  goodwill: Share[];
}

type Scope = Period & { sample: boolean };

function casesAddress(scope: Scope, measure: CaseFigure["measure"], tally?: Tally): string {
  return figureAddress({
    ...scope,
    measure,
    currency: tally?.currency ?? "",
    label: tally?.label ?? "",
  });
}

function median(name: string, bands: Tally[], noun: string, href: string): Figure {
  const found = percentile(bands, 50);
  return {
    name,
    value: found ? label(span(Number(found.value))) : "None",
    note: `${found ? "median " : ""}of ${count(addUp(bands).count, noun)}`,
    href,
  };
}

function service(tallies: Tally[], scope: Scope): Figure[] {
  const { from, to, sample } = scope;
  const list = (filter?: ContactFilter): string =>
    address(CONTACTS_PATH, { from, to, only: filter, demo: sample || null });
  const contacts = addUp(only(tallies, "contact")).count;
  const settled = addUp(only(tallies, "settled")).count;
  return [
    {
      name: "Contacts",
      value: contacts.toLocaleString("en"),
      note: "by chat or form",
      href: list(),
    },
    {
      name: "Settled without a person’s reply",
      value: contacts > 0 ? PERCENT.format(settled / contacts) : "None",
      note: `${count(settled, "contact")} of ${contacts.toLocaleString("en")}`,
      href: list("settled"),
    },
    median("Time to first answer", only(tallies, "answer_ms"), "contact", list("answered")),
    median("Time to a person’s reply", only(tallies, "person_ms"), "contact", list("by_person")),
    median(
      "Time to payment",
      only(tallies, "payment_ms"),
      "case",
      casesAddress(scope, "payment_ms"),
    ),
  ];
}

function rate(name: string, cases: number, orders: number, href: string): Share {
  return {
    name,
    value: orders > 0 ? PERCENT.format(cases / orders) : "No rate",
    note: `${count(cases, "case")}, ${count(orders, "order")}`,
    size: orders > 0 ? cases / orders : 0,
    href,
  };
}

function goodwillShare(tally: Tally, scope: Scope): Share {
  const names: Record<string, string> = GOODWILL_REASONS;
  return {
    name: names[tally.label] ?? label(tally.label),
    value: displayMinor(tally.total, tally.currency),
    note: count(tally.count, "case"),
    // Amounts in different currencies cannot share a scale.
    size: tally.count,
    href: casesAddress(scope, "goodwill", tally),
  };
}

async function figuresOf(tx: Tx, tallies: Tally[], scope: Scope): Promise<OwnerFigures> {
  const orders = addUp(only(tallies, "ordered")).count;
  const refunded = only(tallies, "product").toSorted(
    (a, b) => b.count - a.count || a.label.localeCompare(b.label),
  );
  const top = refunded.slice(0, MAX_PRODUCTS);
  const sold =
    top.length > 0
      ? await readTallies(
          tx,
          ["sold"],
          scope,
          top.map((one) => one.label),
        )
      : [];
  const ordersOf = (product: Tally): number =>
    addUp(sold.filter((one) => one.label === product.label && one.sample === scope.sample)).count;
  const paid = addUp(only(tallies, "payment_ms")).count;
  return {
    demo: scope.sample,
    service: service(tallies, scope),
    refundRate: rate("Refund rate", paid, orders, casesAddress(scope, "payment_ms")),
    reasons: largestFirst(
      only(tallies, "reason").map((one) =>
        rate(label(one.label), one.count, orders, casesAddress(scope, "reason", one)),
      ),
    ),
    products: top.map((one) =>
      rate(one.label, one.count, ordersOf(one), casesAddress(scope, "product", one)),
    ),
    moreProducts: refunded.length - top.length,
    goodwill: largestFirst(only(tallies, "goodwill").map((one) => goodwillShare(one, scope))),
  };
}

/** The real figures, then the demo's. Reads daily totals only. */
export async function ownerFigures(tx: Tx, period: Period): Promise<OwnerFigures[]> {
  const tallies = await readTallies(tx, [...CONTACT_MEASURES, ...CASE_MEASURES, "ordered"], period);
  const groups: Tally[][] = groupBy(tallies, ({ sample }) => String(sample)).filter((group) =>
    group.some(({ measure }) => measure !== "ordered"),
  );
  return Promise.all(
    (groups.length > 0 ? groups : [[]]).map((group) =>
      figuresOf(tx, group, { ...period, sample: group[0]?.sample ?? false }),
    ),
  );
}
