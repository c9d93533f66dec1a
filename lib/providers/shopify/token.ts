import { z } from "zod";
import { type Clock, SECOND_MS } from "@/lib/domain/clock";
import { CallFailed } from "./failures";

export interface ShopifyOptions {
  /** Such as `kettles.myshopify.com`. */
  shop: string;
  clientId?: string;
  clientSecret?: string;
  accessToken?: string;
  baseUrl?: string;
  clock: Clock;
  fetch?: typeof fetch;
}

export interface Tokens {
  current(): Promise<string>;
  /** False when there is no other to be had. */
  discard(token: string): boolean;
  /** What to tell staff when Shopify does not accept one. */
  refusal: string;
}

const TIMEOUT_MS = 20 * SECOND_MS;
const PART_OF_LIFE_USED = 0.9;

const granted = z.object({
  access_token: z.string().regex(/^[!-~]+$/),
  expires_in: z.number().positive().default(86_399),
});

/** A redirect is not followed, as the token or the secret would go with it. */
export function post(options: ShopifyOptions, path: string, init?: RequestInit): Promise<Response> {
  const base = options.baseUrl?.replace(/\/+$/, "") ?? `https://${options.shop}`;
  return (options.fetch ?? fetch)(base + path, {
    ...init,
    method: "POST",
    redirect: "manual",
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

async function requestToken(options: ShopifyOptions): Promise<z.output<typeof granted>> {
  const { shop, clientId = "", clientSecret = "" } = options;
  const body = new URLSearchParams({
    grant_type: "client_credentials",
    client_id: clientId,
    client_secret: clientSecret,
  });
  const response = await post(options, "/admin/oauth/access_token", { body }).catch(() => null);
  if (!response) throw new CallFailed("turned_away", `Shopify cannot be reached at ${shop}.`);
  const answer = granted.safeParse(await response.json().catch(() => null));
  if (response.ok && answer.success) return answer.data;
  // Shopify's own words are left out, as they may quote what was sent.
  const why = [400, 401, 403].includes(response.status)
    ? `Shopify does not accept SHOPIFY_CLIENT_ID and SHOPIFY_CLIENT_SECRET. Check both, and that the app is installed on ${shop}.`
    : `Shopify gave no token for ${shop}, and answered with status ${response.status}.`;
  throw new CallFailed("turned_away", why);
}

/** Tokens live only in memory, so no page, log or backup can hold one. */
export function keepTokens(options: ShopifyOptions): Tokens {
  const { clientId, accessToken = "", clock } = options;
  if (!clientId)
    return {
      current: async () => accessToken,
      discard: () => false,
      refusal: "Shopify does not accept the token in SHOPIFY_ACCESS_TOKEN: it may be revoked.",
    };
  let held: { token: string; untilMs: number } | null = null;
  let renewing: Promise<string> | null = null;
  const renew = async (): Promise<string> => {
    const { access_token: token, expires_in } = await requestToken(options);
    held = { token, untilMs: +clock.now() + expires_in * SECOND_MS * PART_OF_LIFE_USED };
    return token;
  };
  return {
    async current() {
      if (held && +clock.now() < held.untilMs) return held.token;
      renewing ??= renew().finally(() => {
        renewing = null;
      });
      return renewing;
    },
    discard(token) {
      if (held?.token === token) held = null;
      return true;
    },
    refusal: "Shopify does not accept the app's token: its access may be revoked.",
  };
}
