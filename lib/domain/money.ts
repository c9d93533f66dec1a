import { formatDecimal, parseDecimal, sum } from "./decimal";

// ISO 4217, written out: Intl's digits follow custom and change between Node versions, and stored
// amounts must not.
const NO_DECIMALS = new Set(
  "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF".split(" "),
);
const THREE_DECIMALS = new Set("BHD IQD JOD KWD LYD OMR TND".split(" "));
const CURRENCIES = new Set(Intl.supportedValuesOf("currency"));
const MAX_MINOR = 10n ** 15n;

/** An amount on its way to a page or an API answer. */
export interface Money {
  amount: string;
  currency: string;
}

export function isCurrency(code: string): boolean {
  return CURRENCIES.has(code);
}

export function currencyDigits(currency: string): number {
  if (NO_DECIMALS.has(currency)) return 0;
  return THREE_DECIMALS.has(currency) ? 3 : 2;
}

/** Minor units from a decimal string. Null when the currency cannot hold it exactly. */
export function parseAmount(text: string, currency: string): bigint | null {
  const minor = parseDecimal(text, currencyDigits(currency));
  return minor !== null && minor <= MAX_MINOR ? minor : null;
}

export function exampleAmount(currency: string): string {
  return formatAmount(12n * 10n ** BigInt(currencyDigits(currency)), currency);
}

export function amountHint(currency: string): string {
  return `an amount in ${currency}, such as "${exampleAmount(currency)}"`;
}

export function formatAmount(minor: bigint, currency: string): string {
  return formatDecimal(minor, currencyDigits(currency));
}

export function toMoney(minor: bigint, currency: string): Money {
  return { amount: formatAmount(minor, currency), currency };
}

/** The limit that a per-currency setting gives, or null when it does not list the currency. */
export function limitFor(limits: Record<string, string>, currency: string): bigint | null {
  const text = limits[currency];
  return text === undefined ? null : parseAmount(text, currency);
}

const formats = new Map<string, Intl.NumberFormat>();

/**
 * "£15.00". Intl takes the decimal string as it is, so no float is involved, and no decimal is
 * dropped.
 */
export function displayMoney({ amount, currency }: Money, locale = "en"): string {
  const format =
    formats.get(locale + currency) ??
    new Intl.NumberFormat(locale, {
      style: "currency",
      currency,
      minimumFractionDigits: currencyDigits(currency),
      maximumFractionDigits: 9,
    });
  formats.set(locale + currency, format);
  return format.format(amount as Intl.StringNumericLiteral);
}

export function displayMinor(minor: bigint, currency: string): string {
  return displayMoney(toMoney(minor, currency));
}

/**
 * Splits a total by weight into whole units that sum to it exactly. With no weight at all, evenly.
 */
export function allocate(total: bigint, weights: bigint[]): bigint[] {
  const used = sum(weights) > 0n ? weights : weights.map(() => 1n);
  const whole = sum(used);
  let weightSoFar = 0n;
  return used.map((weight) => {
    const before = (total * weightSoFar) / whole;
    weightSoFar += weight;
    return (total * weightSoFar) / whole - before;
  });
}
