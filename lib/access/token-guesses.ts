import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { MINUTE_MS } from "@/lib/domain/clock";
import { perProcess } from "@/lib/domain/per-process";
import { ok, type Result } from "@/lib/domain/result";
import { type FloodCount, newFloodCount } from "./flood-count";
import { isGenerated, staffOfToken } from "./tokens";

export const WRONG_TOKENS = { what: "wrong tokens from this address", most: 200, perMs: MINUTE_MS };

interface Guesses {
  wrong: FloodCount;
  /** Addresses that have used a chosen token, each with the token's owner. */
  proven: Set<string>;
}

const guessesByDesk = perProcess("token guesses", () => new WeakMap<Desk, Guesses>());

/**
 * The token's owner, or null. Only wrong tokens are counted, so a valid one's load is never
 * refused. A token that a person chose, `ADMIN_API_TOKEN`, might be guessed. So an address that has
 * used up its guesses is refused that one too, unless it knew it before: else the answer would tell
 * a right guess.
 */
export async function checkToken(
  desk: Desk,
  token: string,
  client: string,
): Promise<Result<StaffActor | null>> {
  const guesses = guessesByDesk.get(desk) ?? {
    wrong: newFloodCount(desk.clock, WRONG_TOKENS),
    proven: new Set<string>(),
  };
  guessesByDesk.set(desk, guesses);
  const staff = await staffOfToken(desk.db, token);
  if (!staff) return guesses.wrong.add(client) ?? ok(null);
  const use = `${client} ${staff.id}`;
  if (isGenerated(token) || guesses.proven.has(use)) return ok(staff);
  const refusal = guesses.wrong.check(client);
  if (!refusal) guesses.proven.add(use);
  return refusal ?? ok(staff);
}
