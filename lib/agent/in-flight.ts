// On globalThis, because Next's bundles and the workers each have a copy of this module.
const holder = globalThis as { refundDeskWork?: Map<Promise<unknown>, string> };
holder.refundDeskWork ??= new Map();
const conversationOf = holder.refundDeskWork;

export function trackWork<T>(conversationId: string, work: Promise<T>): Promise<T> {
  conversationOf.set(work, conversationId);
  return work.finally(() => conversationOf.delete(work));
}

export function isWorkedHere(conversationId: string): boolean {
  return [...conversationOf.values()].includes(conversationId);
}

/** Resolves once this process works no run. */
export async function runsInFlight(): Promise<void> {
  while (conversationOf.size > 0) await Promise.allSettled(conversationOf.keys());
}
