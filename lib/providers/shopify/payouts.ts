import { z } from "zod";
import { HOUR_MS } from "@/lib/domain/clock";
import type { ProviderRefund, RecordedProvider } from "../payouts";
import type { AdminApi } from "./client";
import { answering, CallFailed } from "./failures";
import { refundsOf, toPayment } from "./payments";
import { readPayment, refundLister } from "./read";
import { sendRefund } from "./send-refund";
import { readEvent } from "./signatures";
import type { ShopifyOptions } from "./token";

/** Shopify forgets a key after 24 hours, and a repeat would then refund again. */
const KEY_LIFE_MS = 23 * HOUR_MS;

async function orderOfRefund(api: AdminApi, id: string): Promise<string | undefined> {
  if (!id.startsWith("gid://shopify/Refund/")) return undefined;
  const { refund } = await api.ask(
    "query OrderOfRefund($id: ID!) { refund(id: $id) { order { id } } }",
    { id },
    z.object({ refund: z.object({ order: z.object({ id: z.string() }) }).nullable() }),
  );
  return refund?.order.id;
}

async function findRefund(api: AdminApi, id: string, given?: string): Promise<ProviderRefund> {
  const orderId = given ?? (await orderOfRefund(api, id));
  const refunds = orderId ? refundsOf(await readPayment(api, orderId)) : [];
  const found = refunds.find((refund) => refund.id === id);
  if (!found) throw new CallFailed("refused", "Shopify has no such refund.");
  return found;
}

export function shopifyPayouts(api: AdminApi, options: ShopifyOptions): RecordedProvider {
  const list = refundLister(api);
  return {
    name: "shopify",
    label: "Shopify",
    keyLifeMs: KEY_LIFE_MS,
    testMode: options.baseUrl !== undefined,
    takesEvents: options.clientSecret !== undefined,
    cannotPay: () => null,
    findPayment: ({ reference }) =>
      answering(async () => toPayment(await readPayment(api, reference))),
    findRefund: (id, paymentReference) => answering(() => findRefund(api, id, paymentReference)),
    send: (request) => answering(() => sendRefund(api, request, "money")),
    // Shopify lists no refunds, but each changes its order.
    listRefunds: ({ from, until, cursor = null }) =>
      answering(async () => {
        const { nodes, pageInfo } = await list(from, cursor);
        const refunds = nodes
          .flatMap((order) => refundsOf(order).toReversed())
          .filter(({ createdAt }) => !until || !createdAt || createdAt <= until)
          .toSorted((a, b) => Number(b.createdAt) - Number(a.createdAt));
        return { refunds, nextCursor: (pageInfo.hasNextPage && pageInfo.endCursor) || null };
      }),
    readEvent: (body, headers) => readEvent(options, body, headers),
  };
}
