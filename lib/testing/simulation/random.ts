import { createHash } from "node:crypto";

export interface Random {
  /** A whole number from 0 up to, but not including, `bound`. */
  below(bound: number): number;
  chance(percent: number): boolean;
  pick<T>(items: readonly T[]): T | undefined;
}

/** The same seed gives the same draws on every machine. */
export function seededRandom(seed: number): Random {
  let draws = 0;
  const below = (bound: number): number =>
    createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE() % bound;
  return {
    below,
    chance: (percent) => below(100) < percent,
    pick: (items) => (items.length > 0 ? items[below(items.length)] : undefined),
  };
}
