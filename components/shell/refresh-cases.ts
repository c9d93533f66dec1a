import type { QueryClient } from "@tanstack/react-query";

const rounds = new WeakMap<QueryClient, { again: boolean; ended: Promise<void> }>();

/**
 * Reads every query whose key starts with "cases" again. Changes that come meanwhile share one more
 * reading: if each cancelled the last, a busy desk's pages would never get an answer.
 */
export function refreshCases(client: QueryClient): Promise<void> {
  const underWay = rounds.get(client);
  if (underWay) {
    underWay.again = true;
    return underWay.ended;
  }
  const ended: Promise<void> = client.invalidateQueries({ queryKey: ["cases"] }).then(() => {
    rounds.delete(client);
    return round.again ? refreshCases(client) : undefined;
  });
  const round = { again: false, ended };
  rounds.set(client, round);
  return ended;
}
