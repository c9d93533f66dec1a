import { z } from "zod";
import type { Tx } from "@/lib/db/types";
import { id, text } from "@/lib/domain/input/fields";
import { displayMinor } from "@/lib/domain/money";
import { isHourly, type Order, type OrderStatus, toQuantity } from "@/lib/domain/order";
import type { Page } from "@/lib/domain/page";
import { ordersOfCustomer } from "../orders/order-list";

const PAGE_SIZE = 20;

export const chatOrdersQuery = z.object({ q: text(200).optional(), cursor: id.optional() });

/** What a customer may see of their order: none of the shop's notes or incidents. */
export interface ChatOrder {
  id: string;
  status: OrderStatus;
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

function chatOrder({ id, status, placedAt, paidMinor, currency, lines }: Order): ChatOrder {
  return {
    id,
    status,
    placedAt: placedAt?.toISOString() ?? null,
    paid: displayMinor(paidMinor, currency),
    lines: lines.map((line) => ({
      id: line.id,
      name: line.name,
      description: line.description,
      quantity: toQuantity(line.quantityMilli),
      hourly: isHourly(line),
      paid: displayMinor(line.shareMinor, currency),
    })),
  };
}

export async function chatOrders(
  tx: Tx,
  customerId: string,
  { q, cursor }: z.infer<typeof chatOrdersQuery>,
): Promise<Page<ChatOrder>> {
  const page = await ordersOfCustomer(tx, customerId, { limit: PAGE_SIZE, cursor }, q);
  return { ...page, data: page.data.map(chatOrder) };
}
