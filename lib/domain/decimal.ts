/**
 * Reads "12.5" as an integer count of 10^-digits. Null when it is no plain decimal, or is finer
 * than that.
 */
export function parseDecimal(text: string, digits: number): bigint | null {
  const match = /^(\d{1,30})(?:\.(\d{1,30}))?$/.exec(text);
  if (!match) return null;
  const fraction = (match[2] ?? "").replace(/0+$/, "");
  return fraction.length > digits ? null : BigInt(`${match[1]}${fraction.padEnd(digits, "0")}`);
}

export function formatDecimal(units: bigint, digits: number): string {
  const text = (units < 0n ? -units : units).toString().padStart(digits + 1, "0");
  const point = text.length - digits;
  return `${units < 0n ? "-" : ""}${text.slice(0, point)}${digits > 0 ? "." : ""}${text.slice(point)}`;
}

export function sum(values: bigint[]): bigint {
  return values.reduce((total, value) => total + value, 0n);
}

export function sumAmounts(rows: { amountMinor: bigint }[]): bigint {
  return sum(rows.map(({ amountMinor }) => amountMinor));
}

export function min(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function max(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/** Rounds half up. Both numbers are zero or more. */
export function divideRounded(dividend: bigint, divisor: bigint): bigint {
  return (dividend * 2n + divisor) / (divisor * 2n);
}
