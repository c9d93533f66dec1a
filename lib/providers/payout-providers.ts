import type { Config } from "@/lib/domain/config";
import { demoPayouts } from "./demo-payouts";
import type { PayoutProviders } from "./payouts";

export async function payoutProviders(config: Config, demo: boolean): Promise<PayoutProviders> {
  if (demo) return { demo: demoPayouts };
  const {
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_WEBHOOK_SECRET: webhookSecret,
    STRIPE_API_BASE: baseUrl,
  } = config;
  if (!secretKey) return {};
  // The SDK is slow to load, so a desk with no key starts without it.
  const { stripePayouts } = await import("./stripe/stripe");
  return { stripe: stripePayouts({ secretKey, webhookSecret, baseUrl }) };
}
