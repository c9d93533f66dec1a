import type { Clock } from "@/lib/domain/clock";
import type { ShopConnection } from "@/lib/providers/shop";
import { API_VERSION } from "@/lib/providers/shopify/client";
import { shopifyShop } from "@/lib/providers/shopify/shop";
import type { ShopifyOptions } from "@/lib/providers/shopify/token";
import { bodyOf, type Listening, listenOnLoopback } from "../loopback";
import type { ShopifyCall, ShopifyReply } from "./stand-in";
import { CLIENT_ID, CLIENT_SECRET, SHOP } from "./store";

export type AnswerShopify = (call: ShopifyCall) => ShopifyReply | Promise<ShopifyReply>;

const HEADERS = { "content-type": "application/json", "x-shopify-api-version": API_VERSION };

/** The real connection, with no network between it and the stand-in. */
export function shopifyInProcess(
  answer: AnswerShopify,
  clock: Clock,
  changes: Partial<ShopifyOptions> = {},
): ShopConnection {
  return shopifyShop({
    shop: SHOP,
    clientId: CLIENT_ID,
    clientSecret: CLIENT_SECRET,
    baseUrl: "http://shopify.invalid",
    clock,
    async fetch(url, init) {
      const reply = await answer({
        path: new URL(String(url)).pathname,
        token: new Headers(init?.headers).get("x-shopify-access-token"),
        body: String(init?.body),
      });
      if (!reply) throw new TypeError("fetch failed");
      const text = JSON.stringify(reply.body);
      // Not a real Response, whose body takes turns of the event loop that a seed cannot order.
      return {
        status: reply.status,
        ok: reply.status === 200,
        headers: new Headers(HEADERS),
        text: async () => text,
        json: async () => JSON.parse(text),
        clone: () => null,
      } as unknown as Response;
    },
    ...changes,
  });
}

/** The stand-in on a loopback port, and the variables that point a desk at it. */
export async function serveShopify(
  answer: AnswerShopify,
): Promise<Listening & { env: Record<string, string> }> {
  const server = await listenOnLoopback(async (request, response) => {
    const reply = await answer({
      path: request.url ?? "",
      token: request.headers["x-shopify-access-token"]?.toString() ?? null,
      body: await bodyOf(request),
    });
    if (reply) response.writeHead(reply.status, HEADERS).end(JSON.stringify(reply.body));
    else response.destroy();
  });
  const env = {
    SHOPIFY_SHOP: SHOP,
    SHOPIFY_CLIENT_ID: CLIENT_ID,
    SHOPIFY_CLIENT_SECRET: CLIENT_SECRET,
    SHOPIFY_API_BASE: server.url,
  };
  return { ...server, env };
}
