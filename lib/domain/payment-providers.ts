/** Those that a shop may name on an order. The others are set by the desk itself. */
export const SHOP_PROVIDERS = ["stripe", "manual"] as const;

export const PROVIDERS = [...SHOP_PROVIDERS, "demo", "shopify"] as const;

export type ProviderName = (typeof PROVIDERS)[number];

/** Those that the desk pays through by itself. */
export type PayingProvider = Exclude<ProviderName, "manual">;

/** Their record holds only money, where a shop's own also shows its store credit. */
export const MONEY_ONLY: ProviderName[] = ["stripe"];

export const PROVIDER_LABELS: Record<ProviderName, string> = {
  stripe: "Stripe",
  manual: "By hand",
  demo: "Demo payment",
  shopify: "Shopify",
};
