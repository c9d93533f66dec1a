import type { Case, Tx } from "@/lib/db/types";
import { address } from "@/lib/domain/address";
import type { Period } from "@/lib/domain/period";
import { periodQuery } from "@/lib/domain/timeline";
import type { CASE_MEASURES } from "./tallies/read-tallies";

// A figure's cases are a search in the inbox, such as `reason:2026-12-01..2026-12-30 = "damaged"`.

type CaseMeasure = (typeof CASE_MEASURES)[number];

export interface CaseFigure extends Period {
  measure: CaseMeasure;
  sample: boolean;
  currency: string;
  label: string;
}

const WORDS: Record<CaseMeasure, string> = {
  payment_ms: "paid",
  reason: "reason",
  product: "product",
  goodwill: "goodwill",
};

const SEARCH = /^(\w+):([\d-]{10})\.\.([\d-]{10})( demo)?(?: ([A-Z]{3}))?(?: = "(.*)")?$/s;

export function figureAddress({ measure, from, to, sample, currency, label }: CaseFigure): string {
  const parts = [
    `${WORDS[measure]}:${from}..${to}`,
    sample && "demo",
    currency,
    label && `= "${label}"`,
  ];
  return address("/inbox", { q: parts.filter(Boolean).join(" ") });
}

/** Null for any other search. */
export function readFigureSearch(q: string): CaseFigure | null {
  const [, word, from = "", to = "", demo, currency = "", label = ""] = SEARCH.exec(q) ?? [];
  const measure = (Object.keys(WORDS) as CaseMeasure[]).find((one) => WORDS[one] === word);
  if (!measure || !periodQuery.safeParse({ from, to }).success) return null;
  return { measure, from, to, sample: Boolean(demo), currency, label };
}

/** Newest first, as in any search. */
export function casesBehind(
  tx: Tx,
  { measure, from, to, sample, currency, label }: CaseFigure,
  after: Pick<Case, "openedAt" | "id"> | null,
  take: number,
): Promise<Case[]> {
  return tx.$queryRaw`
    SELECT c.* FROM "Counted" JOIN "Case" c ON c.id = "subjectId"
    WHERE measure = ${measure} AND sample = ${sample} AND currency = ${currency} AND label = ${label}
      AND day BETWEEN ${from}::text::date AND ${to}::text::date
      AND (${!after} OR ("openedAt", id) < (${after?.openedAt ?? new Date(0)}::timestamp,
        ${after?.id ?? ""}))
    ORDER BY "openedAt" DESC, id DESC LIMIT ${take}`;
}
