import type { Config } from "@/lib/desk/config";
import type { PayoutProviders } from "./payouts";

export async function payoutProviders(_config: Config, _demo: boolean): Promise<PayoutProviders> {
  return {};
}
