import { z } from "zod";
import { type Clock, SECOND_MS } from "@/lib/domain/clock";

export const reportedCost = z.object({
  requestedQueryCost: z.number(),
  throttleStatus: z.object({
    maximumAvailable: z.number().positive(),
    currentlyAvailable: z.number(),
    restoreRate: z.number().positive(),
  }),
});

type Cost = z.output<typeof reportedCost>;

/**
 * Follows Shopify's bucket of points. A small query needs less in it than a page of orders does, so
 * a payout goes ahead of a sync that is waiting.
 */
export class Pace {
  private readonly costs = new Map<string, number>();
  private bucket: (Cost["throttleStatus"] & { atMs: number }) | null = null;

  constructor(private readonly clock: Clock) {}

  learn(query: string, { requestedQueryCost, throttleStatus }: Cost): void {
    this.costs.set(query, requestedQueryCost);
    this.bucket = { ...throttleStatus, atMs: +this.clock.now() };
  }

  waitMs(query: string): number {
    if (!this.bucket) return 0;
    const { currentlyAvailable, maximumAvailable, restoreRate, atMs } = this.bucket;
    const lacking = Math.min(this.costs.get(query) ?? 0, maximumAvailable) - currentlyAvailable;
    if (lacking <= 0) return 0;
    return Math.max(0, Math.ceil((lacking / restoreRate) * SECOND_MS) + atMs - +this.clock.now());
  }
}
