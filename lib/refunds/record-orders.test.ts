import { expect, test } from "vitest";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { KETTLE, kitchenOrder, TOASTER } from "@/lib/testing/kitchen-order";
import { addRefund, askRefund } from "@/lib/testing/samples";
import { getOrder } from "@/lib/views/orders/order-json";
import { recordOrder } from "./record-orders";
import { setDeskState } from "./revise-order";

const SHEET = { from: "sheet" } as const;
const PLACED = { status: "placed", delivered_at: null };
const kettleAs = (line_id) => ({ items: [{ line_id, quantity: 1 }] });

test("an older version is ignored: by the source's time, or in a file by how far it has got", async () => {
  const { send, order } = await kitchenOrder({ updated_at: "2026-12-02T00:00:00Z" });
  expect(must(await send({ ...PLACED, updated_at: "2026-12-01T00:00:00Z" }))).toBe("older");
  expect(must(await send({ ...PLACED, updated_at: null }, SHEET))).toBe("older");
  expect((await order()).status).toBe("delivered");
  expect(must(await send({ ...PLACED, updated_at: "2026-12-03T00:00:00Z" }, SHEET))).toBe(
    "updated",
  );
  expect((await order()).status).toBe("placed");
});

test("an export that now says dispatched corrects a delivery that was only its dispatch", async () => {
  const sent = "2026-12-02T10:00:00Z";
  const { send } = await kitchenOrder({ placed_at: null, delivered_at: sent });
  const dispatched = (shipped_at) =>
    send({ delivered_at: null, shipped_at, dispatch_only: true }, SHEET);
  expect(must(await dispatched("2026-12-01T10:00:00Z"))).toBe("older");
  expect(must(await dispatched(sent))).toBe("updated");
});

test("a file that was imported before does not undo a later edit of the order", async () => {
  const { send, order } = await kitchenOrder();
  await send({ lines: [KETTLE, { ...TOASTER, quantity: 2 }], paid: "110.00" }, SHEET);
  expect(must(await send({}, SHEET))).toBe("older");
  expect((await order()).paidMinor).toBe(11_000n);
});

test("a sheet that names no payment leaves the order's own", async () => {
  const { send, order } = await kitchenOrder({
    payment: { provider: "stripe", reference: "pi_1" },
  });
  await send({ payment: null }, SHEET);
  expect(await order()).toMatchObject({ provider: "stripe", paymentReference: "pi_1" });
});

test("a file changes an owner only when asked; PUT may, and the log says who changed what", async () => {
  const { desk, send } = await kitchenOrder();
  const other = { customer: { email: "other@example.com" } };
  expect(await send(other, SHEET)).toMatchObject({ code: "other_owner" });
  expect(must(await send(other, { ...SHEET, changeOwners: true }))).toBe("updated");
  must(await send({ paid: "60.00", payment: { reference: "bank-2" } }, { actor: desk.manager }));
  const logged = await desk.db.auditEntry.findFirst({ where: { actorId: desk.manager.id } });
  expect(logged?.detail).toEqual({
    paid: "80.00 GBP to 60.00 GBP",
    payment_reference: "changed",
    former_customer_id: expect.any(String),
  });
});

test("staff's old record of a whole order's return outlives the next export", async () => {
  const { desk, send, order } = await kitchenOrder();
  const returnedAt = desk.clock.now();
  await desk.db.goodsReturn.create({ data: { orderId: "A", at: returnedAt } });
  await send({ notes: "Another note" }, SHEET);
  expect(await order()).toMatchObject({ returnedAt, notes: "Another note" });
});

test("the desk's cancellation stands until the shop ships, and its approved refund then goes back to staff", async () => {
  const { desk, send, order, approve, reread } = await kitchenOrder(PLACED);
  const before = await order();
  await desk.db.$transaction((tx) =>
    setDeskState(desk, tx, before, { status: "cancelled", startsAt: null }),
  );
  const refund = await approve(await addRefund(desk, before, { reason: "cancelled" }));
  await send({ notes: "Another note" }, SHEET);
  expect([(await order()).status, (await reread(refund)).status]).toEqual([
    "cancelled",
    "approved",
  ]);
  await send({ status: "shipped" }, SHEET);
  expect(await order()).toMatchObject({ status: "shipped", shopState: null });
  expect(await reread(refund)).toMatchObject({
    status: "pending",
    verdict: "check",
    decidedById: null,
  });
});

test("claims follow the item when the shop renumbers its lines, or swaps their ids", async () => {
  const { desk, send, ask, order } = await kitchenOrder();
  const kettle = await ask("1");
  await send({ lines: [{ ...KETTLE, id: "9" }, TOASTER] });
  expect(must(await askRefund(desk, await order(), kettleAs("9")))).toMatchObject({
    repeat: true,
    refund: { id: kettle.id },
  });
  await send({
    lines: [
      { ...TOASTER, id: "1" },
      { ...KETTLE, id: "2" },
    ],
  });
  expect(must(await askRefund(desk, await order(), kettleAs("2"))).repeat).toBe(true);
  expect(await ask("1")).toMatchObject({ amountMinor: 3000n, verdict: "due" });
});

test("an item that comes back under a new id and a new name is left to a person", async () => {
  const { send, ask, approve, reread } = await kitchenOrder({
    lines: [KETTLE, { ...TOASTER, quantity: 3 }],
    paid: "140.00",
  });
  const kettle = await approve(await ask("1"));
  await send({
    lines: [
      { ...KETTLE, id: "9", name: "Wasserkocher" },
      { ...TOASTER, quantity: 3 },
    ],
  });
  expect(await reread(kettle)).toMatchObject({ status: "pending", amountMinor: 5000n });
  expect((await ask("9")).verdict).toBe("check");
});

test("an order that is read and sent back keeps how its facts are known", async () => {
  const { desk, order } = await kitchenOrder({
    promised_at: "2026-12-22",
    dispatch_only: true,
    lines: [{ ...KETTLE, tax: "5.00" }, TOASTER],
    paid: "85.00",
  });
  const before = await order();
  const answer = JSON.parse(JSON.stringify(must(await getOrder(desk.db, "A"))));
  expect(must(await recordOrder(desk, must(parseOrder(answer))))).toBe("unchanged");
  expect(before.known).toEqual({ days: ["promisedAt"], dispatchOnly: true });
});
