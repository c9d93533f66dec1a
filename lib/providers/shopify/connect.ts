import type { Clock } from "@/lib/domain/clock";
import type { Config } from "@/lib/domain/config";
import type { ShopConnection } from "../shop";

export async function connectShopify(config: Config, clock: Clock): Promise<ShopConnection | null> {
  if (!config.SHOPIFY_SHOP) return null;
  const { shopifyShop } = await import("./shop");
  return shopifyShop({
    shop: config.SHOPIFY_SHOP,
    clientId: config.SHOPIFY_CLIENT_ID,
    clientSecret: config.SHOPIFY_CLIENT_SECRET,
    accessToken: config.SHOPIFY_ACCESS_TOKEN,
    baseUrl: config.SHOPIFY_API_BASE,
    clock,
  });
}
