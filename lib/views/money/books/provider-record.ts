import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later } from "@/lib/domain/clock";
import type { PayingProvider } from "@/lib/domain/payment-providers";
import { count } from "@/lib/domain/words";
import {
  type Answer,
  keepsRecord,
  type ProviderRefund,
  type RecordedProvider,
  type RefundPage,
} from "@/lib/providers/payouts";
import type { Period } from "./period";

/** A provider's refunds around a period, read just now. */
export interface ProviderRecord {
  name: PayingProvider;
  label: string;
  /** Why it could not be read. Nothing is then called missing. */
  unread: string | null;
  refunds: ProviderRefund[];
  /**
   * Also finds one that was made long after its approval. Null if there is none, undefined if it
   * could not be asked.
   */
  find(id: string): Promise<ProviderRefund | null | undefined>;
}

/** Makes at most `maxCalls` calls for the list, and as many again through `find`. */
async function readRecord(
  desk: Desk,
  provider: RecordedProvider,
  { start, end }: Period,
  maxCalls: number,
): Promise<ProviderRecord> {
  const { name, label } = provider;
  const unread = (why: string): ProviderRecord => ({
    name,
    label,
    unread: why,
    refunds: [],
    find: async () => undefined,
  });
  const margin = later(end, DAY_MS);
  const query = { from: start, until: margin < desk.clock.now() ? margin : undefined };
  const byId = new Map<string, ProviderRefund>();
  let cursor: string | null = null;
  for (let calls = 0; calls === 0 || cursor; calls++) {
    if (calls === maxCalls)
      return unread(
        `${label} holds more than ${count(byId.size, "refund")} for this period. Choose a shorter one.`,
      );
    const page: Answer<RefundPage> = await provider.listRefunds({ ...query, cursor });
    if (page.kind !== "answered") return unread(page.message);
    for (const refund of page.value.refunds) byId.set(refund.id, refund);
    cursor = page.value.nextCursor;
  }
  let callsLeft = maxCalls;
  return {
    name,
    label,
    unread: null,
    refunds: [...byId.values()],
    async find(id) {
      if (byId.has(id) || callsLeft === 0) return byId.get(id);
      callsLeft--;
      const found = await provider.findRefund(id);
      if (found.kind === "answered") return found.value;
      if (found.kind === "refused") return null;
      callsLeft = 0;
      return undefined;
    },
  };
}

/** One for each connected provider that keeps a record. */
export function readRecords(
  desk: Desk,
  period: Period,
  maxCalls: number,
): Promise<ProviderRecord[]> {
  const providers = Object.values(desk.payouts).filter(keepsRecord);
  return Promise.all(providers.map((provider) => readRecord(desk, provider, period, maxCalls)));
}
