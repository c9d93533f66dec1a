import type { Trial } from "./result";
import { byScenario, hasPassed } from "./summary";

/** In the order that a reader wants them. */
const CHANGES = ["worse", "better", "failing", "unmatched", "passing"] as const;

export interface Compared {
  scenario: string;
  change: (typeof CHANGES)[number];
  before: Trial[];
  after: Trial[];
}

function passRate(trials: Trial[]): number {
  return trials.filter(hasPassed).length / trials.length;
}

function changeOf(before: Trial[], after: Trial[]): Compared["change"] {
  if (before.length === 0 || after.length === 0) return "unmatched";
  if (passRate(after) !== passRate(before))
    return passRate(after) < passRate(before) ? "worse" : "better";
  return after.every(hasPassed) ? "passing" : "failing";
}

/**
 * Matches scenarios by name, and compares their pass rates, as k may differ. What broke comes
 * first.
 */
export function compareTrials(earlier: Trial[], later: Trial[]): Compared[] {
  const [befores, afters] = [byScenario(earlier), byScenario(later)];
  return [...new Set([...afters.keys(), ...befores.keys()])]
    .map((scenario): Compared => {
      const [before, after] = [befores.get(scenario) ?? [], afters.get(scenario) ?? []];
      return { scenario, change: changeOf(before, after), before, after };
    })
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
}
