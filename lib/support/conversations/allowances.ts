import type { Allowance } from "@/lib/access/throttle";
import { HOUR_MS, MINUTE_MS } from "@/lib/domain/clock";

/**
 * How fast one customer may use the chat. Each has its own count, so using up one leaves the way to
 * a person open.
 */
export const CHAT_ALLOWANCES = {
  messages: { what: "messages", most: 30, perMs: MINUTE_MS },
  forms: { what: "refund requests", most: 30, perMs: 10 * MINUTE_MS },
  people: { what: "requests for a person", most: 10, perMs: 10 * MINUTE_MS },
  photos: { what: "photos", most: 30, perMs: HOUR_MS },
} satisfies Record<string, Allowance>;
