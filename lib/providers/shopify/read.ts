import { z } from "zod";
import type { AdminApi } from "./client";
import { CallFailed, TooCostly } from "./failures";
import * as shape from "./objects";
import { type OrderNode, PAGE_INFO, type Page, type PaymentNode, page } from "./objects";

const MOST_PER_PAGE = 250;

/** A page's cost follows what it asks for, so it asks for little, and a larger order is read on. */
const IN_A_LIST = { lines: 7, shipping: 2, transactions: 2, refundLines: 4 };
const BY_ITSELF = { lines: 20, shipping: 4, transactions: 7, refundLines: 12 };
const NEXT_PAGE = 50;

interface Nested<T> {
  root: "order" | "refund";
  field: string;
  selection: string;
  node: z.ZodType<T>;
}

/** Fills in the rest of a list that pages by itself. */
async function readOn<T>(
  api: AdminApi,
  id: string,
  list: Page<T>,
  { root, field, selection, node }: Nested<T>,
): Promise<void> {
  while (list.pageInfo.hasNextPage) {
    const after = list.pageInfo.endCursor;
    const answer = await api.ask(
      `query ($id: ID!, $after: String) { ${root}(id: $id) {
        ${field}(first: ${NEXT_PAGE}, after: $after) { nodes { ${selection} } ${PAGE_INFO} } } }`,
      { id, after },
      z.object({ [root]: z.object({ [field]: page(node) }) }),
    );
    const next = answer[root]?.[field];
    if (!next || (next.pageInfo.hasNextPage && next.pageInfo.endCursor === after))
      throw new CallFailed("uncertain", "Shopify's pages do not move on.");
    list.nodes.push(...next.nodes);
    list.pageInfo = next.pageInfo;
  }
}

async function completeRefund(api: AdminApi, refund: shape.RefundNode): Promise<void> {
  await readOn(api, refund.id, refund.transactions, {
    root: "refund",
    field: "transactions",
    selection: shape.TRANSACTION,
    node: shape.transaction,
  });
}

async function completeRefunds(api: AdminApi, { refunds }: shape.RefundsNode): Promise<void> {
  for (const refund of refunds) await completeRefund(api, refund);
}

async function completeOrder<T extends OrderNode>(api: AdminApi, order: T): Promise<T> {
  await readOn(api, order.id, order.lineItems, {
    root: "order",
    field: "lineItems",
    selection: shape.LINE,
    node: shape.line,
  });
  await readOn(api, order.id, order.shippingLines, {
    root: "order",
    field: "shippingLines",
    selection: shape.CHARGES,
    node: shape.charges,
  });
  await completeRefunds(api, order);
  for (const { id, refundLineItems } of order.refunds)
    await readOn(api, id, refundLineItems, {
      root: "refund",
      field: "refundLineItems",
      selection: shape.REFUND_LINE,
      node: shape.refundLine,
    });
  return order;
}

export async function readOrder(api: AdminApi, id: string): Promise<shape.OrderWithTenders | null> {
  const { order } = await api.ask(
    `query Order($id: ID!) { order(id: $id) { ${shape.orderFields(BY_ITSELF)} ${shape.TENDERS} } }`,
    { id },
    z.object({ order: shape.orderWithTenders.nullable() }),
  );
  return order && completeOrder(api, order);
}

export const NO_SUCH_ORDER =
  "Shopify does not show this order. It was deleted, or it is over 60 days old and the app lacks the scope read_all_orders.";

export async function readPayment(api: AdminApi, id: string): Promise<PaymentNode> {
  const { order } = await api.ask(
    `query Payment($id: ID!) { order(id: $id) {
      ${shape.PAYMENT} refunds { ${shape.refundFields(BY_ITSELF.transactions)} } } }`,
    { id },
    z.object({ order: shape.payment.nullable() }),
  );
  if (!order) throw new CallFailed("refused", NO_SUCH_ORDER);
  await completeRefunds(api, order);
  return order;
}

export type Lister<T> = (since: Date, after: string | null) => Promise<Page<T>>;

interface Listing<T> {
  name: string;
  selection: string;
  node: z.ZodType<T>;
  newestFirst?: boolean;
  complete(api: AdminApi, node: T): Promise<unknown>;
}

/** Pages through orders by when they changed, in pages as large as Shopify lets one query be. */
function lister<T>(api: AdminApi, listing: Listing<T>): Lister<T> {
  const { name, selection, node, newestFirst, complete } = listing;
  const query = `query ${name}($first: Int!, $after: String, $query: String) {
    orders(first: $first, after: $after, query: $query, sortKey: UPDATED_AT${newestFirst ? ", reverse: true" : ""}) {
      nodes { ${selection} } ${PAGE_INFO} } }`;
  const answer = z.object({ orders: page(node) });
  let size = MOST_PER_PAGE;
  return async function list(since, after) {
    const first = size;
    const from = since.toISOString().replace(".000Z", "Z");
    try {
      const variables = { first, after, query: `updated_at:>='${from}'` };
      const { orders } = await api.ask(query, variables, answer);
      for (const order of orders.nodes) await complete(api, order);
      return orders;
    } catch (error) {
      if (!(error instanceof TooCostly) || first === 1) throw error;
      size = Math.max(1, Math.floor(first * error.fits * 0.95));
      return list(since, after);
    }
  };
}

export function orderLister(api: AdminApi): Lister<OrderNode> {
  const selection = `${shape.orderFields(IN_A_LIST)} ${shape.WAYS_PAID}`;
  return lister(api, { name: "Orders", selection, node: shape.order, complete: completeOrder });
}

export function refundLister(api: AdminApi): Lister<shape.RefundsNode> {
  return lister(api, {
    name: "Refunds",
    selection: `id presentmentCurrencyCode refunds { ${shape.refundFields(IN_A_LIST.transactions)} }`,
    node: shape.refunds,
    newestFirst: true,
    complete: completeRefunds,
  });
}
