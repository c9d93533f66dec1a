import { perProcess } from "@/lib/domain/per-process";

const conversationOf = perProcess("work in flight", () => new Map<Promise<unknown>, string>());

export function trackWork<T>(conversationId: string, work: Promise<T>): Promise<T> {
  conversationOf.set(work, conversationId);
  return work.finally(() => conversationOf.delete(work));
}

/** Those that this process is working, or that wait here for their turn. */
export function conversationsHere(): Set<string> {
  return new Set(conversationOf.values());
}

/** Resolves once this process works no run. */
export async function runsInFlight(): Promise<void> {
  while (conversationOf.size > 0) await Promise.allSettled(conversationOf.keys());
}
