import { parseAmount } from "./money";

/** An amount as prose has it. `currencies` is null when it names none. */
export interface WrittenAmount {
  decimal: string;
  currencies: RegExp | null;
}

const UNITS: [sign: string, currencies: RegExp][] = [
  ["£|pounds?|quid", /GBP|EGP/],
  ["€|euros?", /EUR/],
  [String.raw`₹|rs\.?|rupees?`, /INR|PKR|LKR|NPR/],
  [String.raw`\$|dollars?|bucks`, /D$|MXN|BRL|ARS|CLP|COP/],
  ["¥|yen", /JPY|CNY/],
];

const CODES = Intl.supportedValuesOf("currency").join("|");
const SIGN = `${UNITS.map(([sign]) => sign).join("|")}|${CODES}`;
const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const NOT_MONEY = String.raw`(?![\d.,]*\s?(?:%|percent|hours?|days?|minutes?|items?|units?|of\b))`;
const AMOUNT = new RegExp(
  [
    String.raw`(?:(?<!\p{L})|(?=[$£]))(?<before>${SIGN})\s?(?<a>${NUMBER})`,
    String.raw`(?<![\w#-])(?<b>${NUMBER})\s?(?<after>${SIGN})(?!\p{L}|\s?\d)`,
    String.raw`(?<=\b(?:refund of|refunded|owed|refund is) )(?<c>${NUMBER})${NOT_MONEY}(?!\s?(?:${SIGN})(?!\p{L}))`,
    String.raw`(?<![\w#.,:-])(?<d>\d+(?:,\d{3})*\.\d\d)(?![.,:]?\d|\s?[ap]m)${NOT_MONEY}`,
  ].join("|"),
  "giu",
);

/**
 * "1,900.50" and "1.900,50" both as "1900.50". A lone comma before three digits groups thousands.
 */
export function plainDecimal(written: string): string {
  return /,\d{1,2}$/.test(written)
    ? written.replaceAll(".", "").replace(",", ".")
    : written.replaceAll(",", "");
}

export function writtenAmounts(text: string): WrittenAmount[] {
  return [...text.matchAll(AMOUNT)].flatMap(({ groups: { before, after, a, b, c, d } = {} }) => {
    const sign = before ?? after;
    const unit = UNITS.find(([signs]) => new RegExp(`^(?:${signs})$`, "i").test(sign ?? ""))?.[1];
    // "All 3" and "try 2" are words, and not the currencies of Albania and Turkey.
    if (sign && !unit && sign !== sign.toUpperCase()) return [];
    return {
      decimal: plainDecimal(a ?? b ?? c ?? d ?? ""),
      currencies: unit ?? (sign ? new RegExp(sign) : null),
    };
  });
}

export function isAmount(written: WrittenAmount, minor: bigint | null, currency: string): boolean {
  return (
    minor !== null &&
    (written.currencies?.test(currency) ?? true) &&
    parseAmount(written.decimal, currency) === minor
  );
}
