import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { askableLines } from "@/lib/domain/claims";
import { id, text } from "@/lib/domain/input/fields";
import { isHourly, type Order, statusWord, toQuantity } from "@/lib/domain/order";
import { writtenDate } from "@/lib/domain/order-dates";
import type { Page } from "@/lib/domain/page";
import { moneyFor, type Reader } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { toOrder } from "@/lib/orders/stored-order";
import { ordersOfCustomer } from "../orders/order-list";

const PAGE_SIZE = 20;

export const chatOrdersQuery = z.object({
  q: text(200).optional(),
  cursor: id.optional(),
  id: id.optional(),
});

/** What a customer may see of their order: none of the shop's notes or incidents. */
export interface ChatOrder {
  id: string;
  status: string;
  placedAt: string | null;
  paid: string;
  lines: {
    id: string;
    name: string;
    description?: string;
    quantity: number;
    hourly: boolean;
    paid: string;
  }[];
}

function chatOrder(order: Order, reader: Reader): ChatOrder {
  const { id, paidMinor, currency } = order;
  return {
    id,
    status: statusWord(order),
    placedAt: writtenDate(order, "placedAt"),
    paid: moneyFor(reader, paidMinor, currency),
    lines: askableLines(order).map((line) => ({
      id: line.id,
      name: line.name,
      description: line.description,
      quantity: toQuantity(line.quantityMilli),
      hourly: isHourly(line),
      paid: moneyFor(reader, line.shareMinor, currency),
    })),
  };
}

export async function chatOrders(
  tx: Tx,
  customerId: string,
  { q, cursor, id }: z.infer<typeof chatOrdersQuery>,
  reader: Reader,
): Promise<Page<ChatOrder>> {
  if (id) {
    const row = await tx.order.findUnique({ where: { id } });
    const rows = row && (await mayAskAbout(tx, row, customerId)) ? [row] : [];
    return { data: rows.map((row) => chatOrder(toOrder(row), reader)), next_cursor: null };
  }
  const page = await ordersOfCustomer(tx, customerId, { limit: PAGE_SIZE, cursor }, q);
  return { ...page, data: page.data.map((order) => chatOrder(order, reader)) };
}
