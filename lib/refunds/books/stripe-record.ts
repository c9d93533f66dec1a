import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later } from "@/lib/domain/clock";
import { count } from "@/lib/domain/words";
import type { Answer, ProviderRefund, RefundPage } from "@/lib/providers/payouts";
import type { Period } from "./period";

/** Stripe's refunds around a period, read just now. */
export interface StripeRecord {
  /** Why it could not be read. Nothing is then called missing. */
  unread: string | null;
  refunds: ProviderRefund[];
  /**
   * Also finds one that was made long after its approval. Null if Stripe has none, undefined if it
   * could not be asked.
   */
  find(id: string): Promise<ProviderRefund | null | undefined>;
}

function unread(why: string): StripeRecord {
  return { unread: why, refunds: [], find: async () => undefined };
}

/** Makes at most `maxCalls` calls for the list, and as many again through `find`. */
export async function readStripeRecord(
  desk: Desk,
  { start, end }: Period,
  maxCalls: number,
): Promise<StripeRecord> {
  const { stripe } = desk.payouts;
  if (!stripe) return unread("This desk has no Stripe key.");
  const margin = later(end, DAY_MS);
  const query = { from: start, until: margin < desk.clock.now() ? margin : undefined };
  const byId = new Map<string, ProviderRefund>();
  let cursor: string | null = null;
  for (let calls = 0; calls === 0 || cursor; calls++) {
    if (calls === maxCalls)
      return unread(
        `Stripe holds more than ${count(byId.size, "refund")} for this period. Choose a shorter one.`,
      );
    const page: Answer<RefundPage> = await stripe.listRefunds({ ...query, cursor });
    if (page.kind !== "answered") return unread(page.message);
    for (const refund of page.value.refunds) byId.set(refund.id, refund);
    cursor = page.value.nextCursor;
  }
  let callsLeft = maxCalls;
  return {
    unread: null,
    refunds: [...byId.values()],
    async find(id) {
      if (byId.has(id) || callsLeft === 0) return byId.get(id);
      callsLeft--;
      const found = await stripe.findRefund(id);
      if (found.kind === "answered") return found.value;
      if (found.kind === "refused") return null;
      callsLeft = 0;
      return undefined;
    },
  };
}
