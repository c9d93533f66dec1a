import { type Allowance, throttle } from "@/lib/access/throttle";
import type { Conversation, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { HOUR_MS } from "@/lib/domain/clock";
import { must, type Refusal } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { ownConversation } from "../conversations/own-conversation";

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

type Visit = Pick<Conversation, "customerId" | "locale" | "createdAt"> & {
  namedOrder: string;
  namedPostcode?: string;
};

/** Never one that the customer has had while signed in, which the mark would then taint. */
export async function startVisit(tx: Tx, visit: Visit): Promise<string> {
  const title = saying("title.order", { order: visit.namedOrder });
  const choice = { customerId: visit.customerId, conversationId: null, title };
  const { id } = must(await ownConversation(tx, choice, visit.createdAt));
  await tx.conversation.update({ where: { id }, data: { ...visit, unverified: true } });
  return id;
}
