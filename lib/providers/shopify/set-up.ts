import { z } from "zod";
import type { ShopAccess } from "../shop";
import { type AdminApi, API_VERSION, quoted } from "./client";
import { answering, CallFailed } from "./failures";
import { userErrors } from "./objects";
import { SCOPES } from "./scopes";
import type { ShopifyOptions } from "./token";

/** Each with the scope that it needs. */
const TOPICS = {
  ORDERS_CREATE: "read_orders",
  ORDERS_UPDATED: "read_orders",
  REFUNDS_CREATE: "read_orders",
  ORDER_TRANSACTIONS_CREATE: "read_orders",
  FULFILLMENTS_UPDATE: "read_fulfillments",
  FULFILLMENT_EVENTS_CREATE: "read_fulfillments",
};

/** The right to write includes the right to read. */
export async function readScopes(api: AdminApi): Promise<string[]> {
  const { currentAppInstallation } = await api.ask(
    "query Scopes { currentAppInstallation { accessScopes { handle } } }",
    {},
    z.object({
      currentAppInstallation: z.object({ accessScopes: z.array(z.object({ handle: z.string() })) }),
    }),
  );
  return currentAppInstallation.accessScopes.flatMap(({ handle }) => [
    handle,
    handle.replace(/^write_/, "read_"),
  ]);
}

export async function inspect(api: AdminApi, options: ShopifyOptions): Promise<ShopAccess> {
  const scopes = await readScopes(api);
  const served = api.servedVersion ?? API_VERSION;
  // Only the chat needs it, so orders do not wait for it.
  const storefront = await answering(() =>
    api.ask(
      "query Storefront { shop { primaryDomain { url } } }",
      {},
      z.object({ shop: z.object({ primaryDomain: z.object({ url: z.url() }) }) }),
    ),
  );
  const own = storefront.kind === "answered" ? [storefront.value.shop.primaryDomain.url] : [];
  return {
    origins: [...new Set([...own, `https://${options.shop}`].map((url) => new URL(url).origin))],
    missing: SCOPES.filter(({ scope }) => !scopes.includes(scope)),
    seesOldOrders: scopes.includes("read_all_orders"),
    warnings: [
      served !== API_VERSION &&
        `Shopify answers in version ${served.slice(0, 10)} of its API, and this desk was written for ${API_VERSION}: update the desk.`,
      !options.clientSecret &&
        "Without SHOPIFY_CLIENT_SECRET no signature can be checked: orders come only by polling, and the storefront's chat cannot tell who is signed in.",
    ].filter((warning) => warning !== false),
  };
}

export async function subscribe(api: AdminApi, uri: string): Promise<void> {
  const scopes = await readScopes(api);
  const subscription = z.object({ topic: z.string(), uri: z.string() });
  const { webhookSubscriptions: existing } = await api.ask(
    "query Subscriptions { webhookSubscriptions(first: 100) { nodes { topic uri } } }",
    {},
    z.object({ webhookSubscriptions: z.object({ nodes: z.array(subscription) }) }),
  );
  for (const [topic, scope] of Object.entries(TOPICS)) {
    const isMade = existing.nodes.some((one) => one.topic === topic && one.uri === uri);
    if (isMade || !scopes.includes(scope)) continue;
    const { webhookSubscriptionCreate: answer } = await api.ask(
      `mutation Subscribe($topic: WebhookSubscriptionTopic!, $to: WebhookSubscriptionInput!) {
        webhookSubscriptionCreate(topic: $topic, webhookSubscription: $to) {
          userErrors { message } } }`,
      { topic, to: { uri } },
      z.object({ webhookSubscriptionCreate: z.object({ userErrors }) }),
    );
    if (answer.userErrors.length > 0)
      throw new CallFailed("refused", `Shopify refused a webhook: ${quoted(answer.userErrors)}`);
  }
}
