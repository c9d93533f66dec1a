import { isCurrency } from "@/lib/domain/money";
import type { Doubt } from "./cell-text";

export type DecimalMark = "point" | "comma";

/** A number with its sign and its currency taken off. */
export interface Figure {
  digits: string;
  negative: boolean;
  /** A code or a sign, or empty. */
  currency: string;
}

const FIGURE = /^([^\d.,]*(?:Rs\.)?)\s*([.,]?\d[\d.,'’ ]*(?:[eE][+-]?\d{1,2})?)(\D*)$/;
const SIGN = /^(?:[A-Z]{0,3}\p{Sc}|\$[A-Z]{2}|RS|KR|ZŁ|KČ|FR|FT|RM|RP|R|円|元)?$/u;
const ONE_CURRENCY_SIGNS: Record<string, string> = {
  "€": "EUR",
  "£": "GBP",
  "₹": "INR",
  US$: "USD",
  $US: "USD",
};
const SPELLINGS: Record<DecimalMark, RegExp> = {
  // Groups of two are the Indian lakh and crore.
  point: /^(\d*|[1-9]\d{0,2}(?:[,'’ ]\d{2,3})*[,'’ ]\d{3})(?:\.(\d+))?(?:[eE]([+-]?\d+))?$/,
  comma: /^(\d*|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,(\d+))?(?:[eE]([+-]?\d+))?$/,
};

export function toFigure(cell: string): Figure | null {
  if (/^[\d.,]+$/.test(cell)) return { digits: cell, negative: false, currency: "" };
  // An accounting format writes zero as a dash.
  const [, before = "", digits, after = ""] =
    FIGURE.exec(cell.normalize("NFKC").replace(/^(\p{Sc}?\s*)[-–]$/u, "$10")) ?? [];
  const currency = (before + after).replace(/[-−()\s.]/g, "").toUpperCase();
  const code = currency.replace(/\p{Sc}/u, "");
  if (!digits || !(isCurrency(code) || SIGN.test(currency))) return null;
  return {
    digits: digits.trim(),
    negative: /[-−(]/.test(before + after),
    currency: isCurrency(code) ? code : currency,
  };
}

/** The currency that a figure names beyond doubt. A plain $ names none. */
export function currencyOf({ currency }: Figure): string | undefined {
  return isCurrency(currency) ? currency : ONE_CURRENCY_SIGNS[currency];
}

function decimalByMark(digits: string, mark: DecimalMark): string | null {
  const match = SPELLINGS[mark].exec(digits);
  if (!match) return null;
  const whole = (match[1] ?? "").replace(/\D/g, "");
  const point = whole.length + Number(match[3] ?? 0);
  const all = "0".repeat(Math.max(0, -point)) + (whole + (match[2] ?? "")).padEnd(point, "0");
  const fraction = all.slice(Math.max(0, point)).replace(/0+$/, "");
  return `${BigInt(all.slice(0, Math.max(0, point)))}${fraction && `.${fraction}`}`;
}

/** The mark that these digits must be using, if only one would make a number of them. */
export function markShownBy(digits: string): DecimalMark | undefined {
  const point = SPELLINGS.point.test(digits);
  if (point === SPELLINGS.comma.test(digits)) return undefined;
  return point ? "point" : "comma";
}

/** As a plain decimal, such as "1234.5". */
export function readNumber(digits: string, mark: DecimalMark | undefined): string | Doubt {
  if (mark)
    return decimalByMark(digits, mark) ?? { doubt: `is not a number with a decimal ${mark}` };
  const point = decimalByMark(digits, "point");
  const comma = decimalByMark(digits, "comma");
  if (point === null || comma === null || point === comma)
    return point ?? comma ?? { doubt: "is not a number" };
  return {
    doubt: `could be ${point} or ${comma}. Set decimal_mark=point or decimal_mark=comma`,
    option: "decimal_mark",
  };
}

/** A float as the decimal that was meant: 0.1 + 0.2 is "0.3". */
export function shortDecimal(value: number): string {
  return String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
}
