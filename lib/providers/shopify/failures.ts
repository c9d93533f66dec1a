import type { Answer, Failure } from "../payouts";

/** Ends a piece of work that may take several calls. It never leaves this folder. */
export class CallFailed extends Error {
  constructor(
    readonly kind: Failure["kind"],
    message: string,
  ) {
    super(message);
  }
}

/** Shopify refused the query for its size. `fits` is the part of it that would be allowed. */
export class TooCostly extends CallFailed {
  constructor(readonly fits: number) {
    super("turned_away", "Shopify refused a query as too costly.");
  }
}

export async function answering<T>(work: () => Promise<T>): Promise<Answer<T>> {
  try {
    return { kind: "answered", value: await work() };
  } catch (error) {
    if (error instanceof CallFailed) return { kind: error.kind, message: error.message };
    throw error;
  }
}

/** For the reads that come before a write: whatever went wrong, nothing was written. */
export function beforeWriting<T>(read: Promise<T>): Promise<T> {
  return read.catch((error) => {
    const isUnsure = error instanceof CallFailed && error.kind === "uncertain";
    throw isUnsure ? new CallFailed("turned_away", error.message) : error;
  });
}
