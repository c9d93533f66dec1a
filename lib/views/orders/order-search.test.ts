import { describe, expect, test } from "vitest";
import type { Page } from "@/lib/domain/page";
import { must } from "@/lib/domain/result";
import { ENGLISH } from "@/lib/domain/saying";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";
import { addOrder, addRefund, CUSTOMER_EMAIL, sampleOrder } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { chatOrders } from "../chat/orders";
import { customerHistory } from "./customer-history";
import { searchOrders } from "./order-search";

async function allIds(
  read: (cursor?: string) => Promise<Page<{ id: string }>>,
  cursor?: string,
): Promise<string[]> {
  const { data, next_cursor } = await read(cursor);
  return [...data.map(({ id }) => id), ...(next_cursor ? await allIds(read, next_cursor) : [])];
}

describe.each(hasServer ? (["embedded", "server"] as const) : (["embedded"] as const))(
  "on the %s database",
  (database) => {
    test("500 orders, some alike in time and some with none, page through once each and can be searched", async () => {
      const desk = await testDesk({ database });
      const ids = Array.from({ length: 500 }, (_, number) => `#W${1000 + number}`);
      const placedAt = (number: number) =>
        number < 70 ? null : new Date(Date.UTC(2026, 0, Math.floor(number / 7))).toISOString();
      const orders = ids.map((id, number) =>
        must(parseOrder(sampleOrder({ id, placed_at: placedAt(number) }))),
      );
      (await recordOrders(desk, orders)).forEach(must);
      const other = await addOrder(desk, {
        id: "W9",
        customer: { email: "other@example.com" },
        placed_at: "2030-01-01",
      });
      const { id: customerId } = await desk.db.customer.findUniqueOrThrow({
        where: { email: CUSTOMER_EMAIL },
      });
      const staffFinds = (q?: string) => allIds((cursor) => searchOrders(desk.db, { q, cursor }));
      const customerFinds = (q?: string) =>
        allIds((cursor) => chatOrders(desk.db, customerId, { q, cursor }, ENGLISH));

      expect(await staffFinds()).toEqual([other.id, ...ids.toReversed()]);
      expect(await staffFinds("Customer@Example.com")).toEqual(ids.toReversed());
      expect(await staffFinds("w11")).toEqual(ids.slice(100, 200));
      expect(await staffFinds("#W9")).toEqual([other.id]);
      for (const q of ["%", "W1_00", "' OR true --"]) expect(await staffFinds(q)).toEqual([]);
      expect((await searchOrders(desk.db, { q: "oth" })).customers).toMatchObject([
        { email: "other@example.com" },
      ]);

      expect(await customerFinds("kettle")).toEqual(ids.toReversed());
      expect(await customerFinds("1499")).toEqual(["#W1499"]);
      expect(await customerFinds(other.id)).toEqual([]);
    });
  },
);

test("a customer's totals keep currencies apart, and their refunds page through", async () => {
  const desk = await testDesk();
  const { customerId } = await addOrder(desk, { currency: "EUR" });
  const refunds = [];
  while (refunds.length < 11) refunds.unshift((await addRefund(desk, await addOrder(desk))).id);
  const read = async (cursor?: string) =>
    (await customerHistory(desk.db, customerId, { refunds: cursor })) ?? expect.unreachable();
  expect((await read()).totals).toEqual({
    orders: 12,
    refundedOrders: 0,
    paid: ["€50.00", "£550.00"],
    refunded: ["€0.00", "£550.00"],
  });
  expect(await allIds(async (cursor) => (await read(cursor)).refunds)).toEqual(refunds);
});
