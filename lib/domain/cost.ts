import { formatDecimal, parseDecimal } from "./decimal";
import { displayMoney, type Money } from "./money";

/** A model call costs far less than a cent, so costs count billionths of the currency. */
const NANO_DIGITS = 9;
const MILLION = 1_000_000n;

/** In billionths, for a million tokens. */
export interface Prices {
  inputNano: bigint;
  cachedInputNano: bigint;
  outputNano: bigint;
}

/** Cached tokens are part of the input tokens. */
export interface Usage {
  inputTokens: number;
  cachedTokens: number;
  outputTokens: number;
}

export function isCost(text: string): boolean {
  const nano = parseDecimal(text, NANO_DIGITS);
  return nano !== null && nano <= 10n ** 18n;
}

/** For settings, which `isCost` has already checked. */
export function toNano(text: string): bigint {
  const nano = parseDecimal(text, NANO_DIGITS);
  if (nano === null) throw new Error(`Not a cost: ${text}`);
  return nano;
}

/** Two decimals, and more where they are needed: "0.92", "0.235". */
export function formatCost(nano: bigint): string {
  return formatDecimal(nano, NANO_DIGITS).replace(/0{1,7}$/, "");
}

function costMoney(nano: bigint, currency: string): Money {
  return { amount: formatCost(nano), currency };
}

export function displayCost(nano: bigint, currency: string): string {
  return displayMoney(costMoney(nano, currency));
}

/** Rounds up to a whole billionth. */
export function costOf({ inputTokens, cachedTokens, outputTokens }: Usage, prices: Prices): bigint {
  const total =
    BigInt(inputTokens - cachedTokens) * prices.inputNano +
    BigInt(cachedTokens) * prices.cachedInputNano +
    BigInt(outputTokens) * prices.outputNano;
  return (total + MILLION - 1n) / MILLION;
}

/** To three significant digits, but never coarser than a hundredth of the currency. */
export function roundCost(nano: bigint, direction: "nearest" | "down" = "nearest"): bigint {
  const unit = 10n ** BigInt(Math.min(Math.max(nano.toString().length - 3, 0), NANO_DIGITS - 2));
  return ((direction === "down" ? nano : nano + unit / 2n) / unit) * unit;
}

/** For sums and averages, where nine decimals would hide the figure. */
export function displayRoughCost(nano: bigint, currency: string): string {
  return displayCost(roundCost(nano), currency);
}
