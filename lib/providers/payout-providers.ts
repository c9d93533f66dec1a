import type { Config } from "@/lib/domain/config";
import { type PayingProvider, PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { demoPayouts } from "./demo-payouts";
import type { PayoutProvider, PayoutProviders } from "./payouts";
import type { ShopConnection } from "./shop";
import { connectStripe } from "./stripe/connect";

interface Connector {
  /** The variable without which there is no connection. */
  needs: keyof Config;
  /** A shop's own payouts have none: they come with its connection. */
  connect?(config: Config): Promise<PayoutProvider | null>;
}

/** A new provider is a folder, and a line here. */
const CONNECTORS: Partial<Record<PayingProvider, Connector>> = {
  stripe: { needs: "STRIPE_SECRET_KEY", connect: connectStripe },
  shopify: { needs: "SHOPIFY_SHOP" },
};

export async function payoutProviders(
  config: Config,
  demo: boolean,
  shop: ShopConnection | null,
): Promise<PayoutProviders> {
  if (demo) return { demo: demoPayouts };
  const connected = await Promise.all(
    Object.values(CONNECTORS).map(({ connect }) => connect?.(config)),
  );
  return Object.fromEntries(
    [...connected, shop?.payouts].flatMap((each) => (each ? [[each.name, each]] : [])),
  );
}

export function notConnected(name: PayingProvider): string {
  const needs = CONNECTORS[name]?.needs;
  return needs
    ? `This desk has no ${PROVIDER_LABELS[name]} key. It goes on when the desk is started with ${needs}.`
    : "Only the demo can pay this.";
}
