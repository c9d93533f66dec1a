import { divideRounded } from "@/lib/domain/decimal";
import type { Sum } from "./read-tallies";

/** The ratio of a band's ends, as in the database's `tally_band`. */
const BAND_RATIO = 1.1;

export interface Percentile {
  /** The mean of the band that holds the true value, so within a tenth of it. */
  value: bigint;
  /** Below every value in that band. */
  below: bigint;
}

/** By nearest rank, from bands labelled with their numbers. Null when there are none. */
export function percentile(bands: (Sum & { label: string })[], percent: number): Percentile | null {
  const rank = Math.ceil((bands.reduce((all, { count }) => all + count, 0) * percent) / 100);
  let passed = 0;
  for (const { label, count, total } of bands.toSorted(
    (a, b) => Number(a.label) - Number(b.label),
  )) {
    passed += count;
    if (passed >= rank)
      return {
        value: divideRounded(total, BigInt(count)),
        below: BigInt(Math.floor(BAND_RATIO ** Number(label))) - 1n,
      };
  }
  return null;
}
