import { expect, test } from "vitest";
import { sameAddress } from "@/lib/access/customer-address";
import { mailCustomerLink } from "@/lib/access/customer-links";
import { must } from "@/lib/domain/result";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { submitRefund } from "@/lib/refunds/submit-refund";
import { addOrder } from "@/lib/testing/samples";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { searchOrders } from "@/lib/views/orders/order-search";
import { ensureCustomer } from "./customers";

const UNICODE = "kunde@bücher.example";
const PUNYCODE = "kunde@xn--bcher-kva.example";
const DECOMPOSED = UNICODE.normalize("NFD");
// No worker runs, so mail is only queued.
const env = { SMTP_URL: "smtp://127.0.0.1:9", MAIL_FROM: "shop@example.com" };

const order = (desk, id, email) => addOrder(desk, { id, customer: { email } });
const ask = (desk, order_id, customer_email) =>
  submitRefund(desk, desk.manager, "api", {
    customer_email,
    order_id,
    reason: "damaged",
    request_id: order_id,
  });

test.each([
  [UNICODE, PUNYCODE, UNICODE],
  [PUNYCODE, UNICODE, PUNYCODE],
  [DECOMPOSED, PUNYCODE, UNICODE],
])("%s and %s are one customer", async (first, second, stored) => {
  const desk = await testDesk({ env });
  const { customerId } = await order(desk, "A", first);
  expect((await order(desk, "B", second)).customerId).toBe(customerId);
  expect((await ensureCustomer(desk.db, second, desk.clock.now())).id).toBe(customerId);
  expect((await searchOrders(desk.db, { q: second })).data).toHaveLength(2);
  must(await mailCustomerLink(desk, { email: second, client: "test" }));
  expect(await desk.db.mail.findMany()).toMatchObject([{ to: stored }]);
  must(await ask(desk, "A", second));
  expect(await desk.db.customer.count()).toBe(1);
});

test("domains that only look alike stay apart", () => {
  for (const other of ["kunde@bucher.example", `${UNICODE}/x`, "kunde@xn--.example"])
    expect(sameAddress(UNICODE, other)).toBe(false);
});

async function deskWithBoth() {
  const desk = await testDesk();
  const a = await order(desk, "A", UNICODE);
  const b = await order(desk, "B", "other@example.com");
  await desk.db.customer.update({ where: { id: b.customerId }, data: { email: PUNYCODE } });
  return { desk, a, b };
}

test("where both spellings are on record, each keeps its orders, and either finds them for a refund", async () => {
  const { desk, a, b } = await deskWithBoth();
  expect((await order(desk, "A", PUNYCODE)).customerId).toBe(a.customerId);
  expect((await ensureCustomer(desk.db, PUNYCODE, desk.clock.now())).id).toBe(b.customerId);
  must(await ask(desk, "B", UNICODE));
});

test("erasing one spelling erases both", async () => {
  const { desk } = await deskWithBoth();
  expect(must(await eraseCustomer(desk, desk.admin, PUNYCODE)).orders).toBe(2);
  expect(await desk.db.customer.count({ where: { erasedAt: null } })).toBe(0);
});

test.runIf(hasServer)("two spellings that arrive at once make one customer", async () => {
  const desk = await testDesk({ database: "server" });
  await Promise.all([
    order(desk, "A", UNICODE),
    ensureCustomer(desk.db, PUNYCODE, desk.clock.now()),
  ]);
  expect(await desk.db.customer.count()).toBe(1);
});
