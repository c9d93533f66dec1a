import { type Allowance, throttle } from "@/lib/access/throttle";
import { newId } from "@/lib/db/ids";
import type { Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS } from "@/lib/domain/clock";
import type { Refusal } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";

/** Someone who is not signed in. */
export interface Visitor {
  /** Their network address. */
  client: string;
  locale: string;
}

const PER_CLIENT = 20;
const PER_SENDER = 10;

/** Counts alike whether or not `sender` is known, so that the limit tells nobody who is. */
export async function tooManyVisits(
  desk: Desk,
  what: string,
  { client }: Visitor,
  sender: string,
): Promise<Refusal | null> {
  const hourly = (from: string, most: number): Allowance => ({
    what: `${what} ${from}`,
    most,
    perMs: HOUR_MS,
  });
  const refusal =
    (await throttle(desk, hourly("from this address", PER_CLIENT), client)) ??
    (await throttle(desk, hourly("from this sender", PER_SENDER), sender));
  return refusal && { ...refusal, says: [saying("form.too_many")] };
}

type Visit = Pick<Conversation, "customerId" | "title" | "locale" | "namedOrder" | "createdAt"> &
  Partial<Pick<Conversation, "namedPostcode">>;

/** Never one that the customer has had while signed in, which the mark would then taint. */
export async function startVisit(tx: Tx, visit: Visit): Promise<string> {
  const id = newId("cnv");
  await tx.conversation.create({ data: { id, ...visit, unverified: true } });
  return id;
}
