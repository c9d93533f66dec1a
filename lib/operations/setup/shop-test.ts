import type { Desk } from "@/lib/desk/desk";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { inspectShop } from "@/lib/imports/shop/inspect-shop";
import { NO_SHOP } from "@/lib/imports/shop/shop-events";
import type { ShopAccess } from "@/lib/providers/shop";

/** One sentence for each thing that keeps the connection from doing all that it can. */
export function shortfallsOf({ missing, warnings }: ShopAccess): string[] {
  const scopes = missing.map(({ scope, loses }) => `The scope ${scope} is missing, so ${loses}.`);
  return [...scopes, ...warnings];
}

export function lacksNeededScope({ missing }: ShopAccess): boolean {
  return missing.some(({ needed }) => needed);
}

/** Also makes any webhooks that are missing, and keeps what it finds for the pages. */
export async function testShop(desk: Desk): Promise<Result<{ summary: string }>> {
  if (!desk.shop) return NO_SHOP;
  const found = await inspectShop(desk, desk.shop);
  if (found.kind !== "answered") return refuse("unavailable", "connection_failed", found.message);
  if (lacksNeededScope(found.value))
    return refuse("conflict", "missing_scope", shortfallsOf(found.value).join(" "));
  return ok({ summary: `${desk.shop.address} answers, and lets the desk read and refund orders.` });
}
