import { sameAddress } from "@/lib/access/customer-address";
import type { Tx } from "@/lib/db/types";
import type { Order } from "@/lib/domain/order";
import type { Page } from "@/lib/domain/page";
import {
  customerPage,
  newestOrders,
  ordersOfCustomer,
  ordersStartingWith,
  type Person,
} from "./order-list";

const PAGE_SIZE = 50;
const CUSTOMERS_SHOWN = 5;

export interface OrderSearch extends Page<Order> {
  /** The first few whose email starts with the search. */
  customers: Person[];
  /** By customer id, for the orders on this page. */
  emails: Map<string, string>;
}

/**
 * A whole email gives that customer's orders. Anything else is the start of an order's id, or of an
 * email.
 */
export async function searchOrders(
  tx: Tx,
  { q, cursor }: { q?: string; cursor?: string },
): Promise<OrderSearch> {
  const query = { limit: PAGE_SIZE, cursor };
  const customers = q ? (await customerPage(tx, q, { limit: CUSTOMERS_SHOWN })).data : [];
  const typed = q?.toLowerCase() ?? "";
  const owning = customers.filter(({ email }) => sameAddress(email, typed));
  const named = owning.find(({ email }) => email === typed) ?? owning[0];
  const page = await (named
    ? ordersOfCustomer(tx, named.id, query)
    : q
      ? ordersStartingWith(tx, q, query)
      : newestOrders(tx, query));
  const owners = await tx.customer.findMany({
    where: { id: { in: page.data.map(({ customerId }) => customerId) } },
  });
  return {
    ...page,
    customers: named ? owning : customers,
    emails: new Map(owners.map(({ id, email }) => [id, email])),
  };
}
