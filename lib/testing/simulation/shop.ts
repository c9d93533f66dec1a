import { isDeepStrictEqual } from "node:util";
import { SECOND_MS } from "@/lib/domain/clock";
import { min } from "@/lib/domain/decimal";
import { formatAmount } from "@/lib/domain/money";
import { sampleOrder } from "@/lib/testing/samples";
import { type Receipt, receivedOn, totalOf } from "./receipts";
import type { World } from "./world";

/** One of each is on every order. No two sets of them cost the same. */
export const GOODS = [
  { name: "Kettle", priceMinor: 2000n },
  { name: "Lamp", priceMinor: 3500n },
  { name: "Chair", priceMinor: 4500n },
];
export const PAID_MINOR = 10_000n;

/** An order as the shop's own system holds it. */
export interface Sale {
  id: string;
  /** Null when it is refunded by hand. */
  reference: string | null;
  status: "placed" | "cancelled" | "delivered";
  /** In the order of `GOODS`. */
  lineIds: string[];
  /** Every version that the shop has exported, oldest first. */
  exports: Export[];
  /** Whether the desk has been sent a version that says so. */
  toldDelivered: boolean;
}

export interface Export {
  order: Record<string, unknown>;
  at: Date;
  /** The payments that its refunded figure adds up. */
  counts: Receipt[];
}

export interface Shop {
  /** A sheet's refunded figure holds the desk's own refunds too. */
  from: "sheet" | "file" | "api";
  /** Whether its orders say when they last changed. */
  dated: boolean;
  sales: Sale[];
}

export const pounds = (minor: bigint): string => formatAmount(minor, "GBP");

/** The order as it stands now. It is a new version only if something has changed. */
export function exportSale(world: World, sale: Sale): Export {
  const { shop, desk, openedAt } = world;
  const counts = receivedOn(world, sale.id).filter(
    ({ madeInShop }) => shop.from === "sheet" || madeInShop,
  );
  const lines = GOODS.map(({ name, priceMinor }, n) => ({
    id: sale.lineIds[n] ?? "",
    name,
    quantity: 1,
    unit_price: pounds(priceMinor),
  }));
  const facts = {
    id: sale.id,
    status: sale.status,
    ...(sale.status !== "delivered" && { delivered_at: null }),
    lines: lines.toSorted((a, b) => a.id.localeCompare(b.id)),
    paid: pounds(PAID_MINOR),
    refunded_elsewhere: pounds(min(totalOf(counts), PAID_MINOR)),
    payment: sale.reference && { provider: "stripe", reference: sale.reference },
  };
  const order = sampleOrder(facts, openedAt);
  const last = sale.exports.at(-1);
  if (last && isDeepStrictEqual(last.order, order)) return last;
  // So that no two versions share a time.
  desk.clock.advance(SECOND_MS);
  const version = { order, counts, at: desk.clock.now() };
  sale.exports.push(version);
  return version;
}
