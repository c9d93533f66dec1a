import { expect, test } from "vitest";
import { ENGLISH } from "@/lib/domain/saying";
import { addOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { chatReasons } from "./reasons";

test("withdrawal is offered unless the customer's order went outside the named countries", async () => {
  const desk = await testDesk({ settings: { shop: { withdrawal_countries: ["DE"] } } });
  const offers = async (country: string | null, asker?: string) => {
    const { id, customerId } = await addOrder(desk, { country });
    const reasons = await chatReasons(desk.db, asker ?? customerId, { order: id }, ENGLISH);
    return reasons.some(({ reason }) => reason === "withdrawal");
  };
  expect([await offers("DE"), await offers(null), await offers("US")]).toEqual([true, true, false]);
  expect(await offers("US", "cus_stranger")).toBe(true);
});
