import type { Config } from "@/lib/domain/config";
import type { RecordedProvider } from "../payouts";

export async function connectStripe(config: Config): Promise<RecordedProvider | null> {
  const {
    STRIPE_SECRET_KEY: secretKey,
    STRIPE_WEBHOOK_SECRET: webhookSecret,
    STRIPE_API_BASE: baseUrl,
  } = config;
  if (!secretKey) return null;
  // The SDK is slow to load, so a desk with no key starts without it.
  const { stripePayouts } = await import("./stripe");
  return stripePayouts({ secretKey, webhookSecret, baseUrl });
}
