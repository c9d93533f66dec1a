import { z } from "zod";
import { SECOND_MS } from "@/lib/domain/clock";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { OrderPage, ShopConnection } from "../shop";
import { cancelOrder, findCancellation } from "./cancel";
import { AdminApi } from "./client";
import { answering } from "./failures";
import { CUSTOMER, customer } from "./objects";
import { shopifyPayouts } from "./payouts";
import { orderLister, readOrder } from "./read";
import { sendRefund } from "./send-refund";
import { inspect, subscribe } from "./set-up";
import { readVisitor } from "./signatures";
import { toShopOrder } from "./to-order";
import type { ShopifyOptions } from "./token";

/** Where Shopify allows only small pages, several are stored together. */
const ORDERS_WORTH_STORING = 100;
const LONGEST_GATHERING_MS = 2 * SECOND_MS;

async function addressOf(api: AdminApi, id: string): Promise<Result<string>> {
  const found = await answering(() =>
    api.ask(
      `query Visitor($id: ID!) { customer(id: $id) { ${CUSTOMER} verifiedEmail } }`,
      { id },
      z.object({ customer: customer.extend({ verifiedEmail: z.boolean() }).nullable() }),
    ),
  );
  if (found.kind !== "answered") return refuse("unavailable", "shop_unavailable", found.message);
  const { verifiedEmail, defaultEmailAddress } = found.value.customer ?? {};
  // Orders here go by address, so one that was only typed would open someone else's.
  return verifiedEmail && defaultEmailAddress
    ? ok(defaultEmailAddress.emailAddress)
    : refuse("unauthenticated", "no_address", "This customer has no verified email address.");
}

export function shopifyShop(options: ShopifyOptions): ShopConnection {
  const api = new AdminApi(options);
  const list = orderLister(api);
  const listOrders = async (since: Date, cursor: string | null): Promise<OrderPage> => {
    const gathered: OrderPage = { orders: [], nextCursor: cursor };
    const untilMs = +options.clock.now() + LONGEST_GATHERING_MS;
    do {
      const { nodes, pageInfo } = await list(since, gathered.nextCursor);
      gathered.orders.push(...nodes.map(toShopOrder));
      gathered.nextCursor = (pageInfo.hasNextPage && pageInfo.endCursor) || null;
    } while (
      gathered.nextCursor &&
      gathered.orders.length < ORDERS_WORTH_STORING &&
      +options.clock.now() < untilMs
    );
    return gathered;
  };
  return {
    label: "Shopify",
    address: options.shop,
    payouts: shopifyPayouts(api, options),
    inspect: () => answering(() => inspect(api, options)),
    subscribe: (url) => answering(() => subscribe(api, url)),
    listOrders: ({ since, cursor }) => answering(() => listOrders(since, cursor)),
    findOrder: (reference) =>
      answering(async () => {
        const order = await readOrder(api, reference);
        return order && toShopOrder(order);
      }),
    cancel: (reference) => answering(() => cancelOrder(api, reference)),
    findCancellation: (jobId) => answering(() => findCancellation(api, jobId)),
    giveCredit: (request) => answering(() => sendRefund(api, request, "credit")),
    async identify(query, now) {
      const visitor = readVisitor(options, query, now);
      return visitor.ok ? addressOf(api, visitor.value) : visitor;
    },
  };
}
