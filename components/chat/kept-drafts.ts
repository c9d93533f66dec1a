const KEY = "refund-desk-drafts";

/** By conversation. */
type Texts = Record<string, string>;

/** The tab's own storage, which ends with the tab. Some browsers deny a framed page any. */
function inStorage<T>(work: (storage: Storage) => T): T | undefined {
  try {
    return work(sessionStorage);
  } catch {
    return undefined;
  }
}

export function keptDrafts(customerId: string): Texts {
  const kept = inStorage((storage) => JSON.parse(storage.getItem(KEY) ?? "null"));
  return kept?.customerId === customerId ? kept.texts : {};
}

/** It holds one customer's at a time, so the next one's chat removes them. */
export function keepDrafts(customerId: string, texts: Texts): void {
  inStorage((storage) => storage.setItem(KEY, JSON.stringify({ customerId, texts })));
}

export function forgetDrafts(): void {
  inStorage((storage) => storage.removeItem(KEY));
}
