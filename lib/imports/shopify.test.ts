import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { POST } from "@/app/api/v1/imports/route";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { storedOrder, uploadTo } from "@/lib/testing/import-file";
import { addRefund } from "@/lib/testing/samples";
import { shopifyExport, shopifyRows } from "@/lib/testing/shopify-export";
import { testDesk } from "@/lib/testing/test-desk";

const upload = uploadTo(POST);
const TABLE = {
  "Lineitem name": "Café table – oak",
  "Lineitem sku": "TAB-1",
  "Lineitem price": "1200.00",
};
const TWO_ITEMS = shopifyRows(
  { Shipping: "5.00", Taxes: "99.20", "Discount Amount": "10.00", Total: "1394.20" },
  [{ "Lineitem quantity": "2" }, TABLE],
);
const NAMESAKE = { Id: "5551234567002", Email: "other@example.com" };

test("the rows of an order make one order, also when they are not together", async () => {
  const desk = await testDesk();
  const [first = [], second = []] = TWO_ITEMS;
  const report = await upload(
    desk,
    shopifyExport([second, ...shopifyRows({ ...NAMESAKE, Name: "#1002" }), first]),
  );
  expect(report).toMatchObject({ status: 200, imported: 2, skipped: [] });
  expect(await storedOrder(desk, "#1001")).toMatchObject({
    customer: { email: "customer@example.com", name: "Sample Customer" },
    status: "delivered",
    placed_at: "2026-12-13T19:05:00.000Z",
    shipped_at: "2026-12-14T15:00:00.000Z",
    delivered_at: null,
    dispatch_only: true,
    lines: [
      { id: "TAB-1", quantity: 1, unit_price: "1200.00" },
      { name: "Kettle, steel", quantity: 2, unit_price: "50.00" },
    ],
    ...{
      shipping: "5.00",
      tax: "99.20",
      discount: "10.00",
      paid: "1394.20",
      refundable: "1394.20",
    },
    payment: { provider: "manual", reference: "c1001.1" },
  });
});

const clean = shopifyExport(TWO_ITEMS);
const respelt = (change: (cell: string) => string, delimiter = ",") =>
  shopifyExport(
    TWO_ITEMS.map((row) => row.map(change)),
    delimiter,
  );
const amounts = (spell: (amount: number) => string) => (cell: string) =>
  /^\d+\.\d\d$/.test(cell) ? spell(Number(cell)) : cell;

test.each<[string, string | Uint8Array]>([
  ["a byte-order mark and Windows line ends", `\ufeff${clean.replaceAll("\n", "\r\n")}`],
  ["UTF-16 and tabs", iconv.encode(shopifyExport(TWO_ITEMS, "\t"), "utf-16le", { addBOM: true })],
  ["Windows-1252", iconv.encode(clean, "windows-1252")],
  [
    "decimal commas",
    respelt(
      amounts((amount) => amount.toLocaleString("de")),
      ";",
    ),
  ],
  [
    "currency signs",
    respelt(
      amounts((amount) => amount.toLocaleString("en", { style: "currency", currency: "USD" })),
    ),
  ],
  ["days first", clean.replace(/2026-12-(\d\d)/g, "$1/12/2026")],
  [
    "a title, empty rows and a total",
    `Orders, December\n\n${clean},,,\n\nTotal,,,,,,,,,,,1394.20\n`,
  ],
  [
    "other letter cases",
    clean.replace(/^.*|paid|fulfilled|customer@/g, (text) => text.toUpperCase()),
  ],
  ["a rounded Id", clean.replace("5551234567001", "5.55123E+12")],
  ["the same export pasted twice", clean + clean],
])("a copy saved with %s changes nothing", async (_name, file) => {
  const desk = await testDesk();
  await upload(desk, clean);
  expect(await upload(desk, file)).toMatchObject({ imported: 1, unchanged: 1, skipped: [] });
});

test.each<[Record<string, string>, object]>([
  ...["pending", "authorized", "voided", "unpaid", "expired"].map(
    (status): [Record<string, string>, object] => [
      { "Financial Status": status },
      { paid: "0.00", refundable: "0.00" },
    ],
  ),
  [{ "Financial Status": "partially_paid", "Outstanding Balance": "30.00" }, { paid: "20.00" }],
  [
    { "Financial Status": "partially_refunded", "Refunded Amount": "15.00" },
    { paid: "50.00", refundable: "35.00" },
  ],
  [{ "Financial Status": "refunded", "Refunded Amount": "" }, { refundable: "0.00" }],
  [{ Taxes: "8.33" }, { tax: "8.33", tax_included: true, paid: "50.00" }],
  [
    {
      "Financial Status": "partially_refunded",
      "Refunded Amount": "5.00",
      "Outstanding Balance": "20.00",
    },
    { paid: "30.00", refundable: "25.00" },
  ],
  [
    {
      "Financial Status": "partially_refunded",
      "Refunded Amount": "5.00",
      "Outstanding Balance": "-5.00",
    },
    { paid: "50.00", refundable: "45.00" },
  ],
  [{ "Outstanding Balance": "20.00" }, { paid: "50.00" }],
  [{ "Fulfillment Status": "pending_fulfillment", "Fulfilled at": "" }, { status: "placed" }],
  [
    { "Fulfillment Status": "fulfillment_not_required", "Fulfilled at": "" },
    { status: "delivered", dispatch_only: true },
  ],
  [{ "Cancelled at": "2026-12-15 09:00:00 -0500" }, { status: "cancelled", refundable: "50.00" }],
  [
    { "Fulfillment Status": "unfulfilled", "Fulfilled at": "" },
    { status: "placed", delivered_at: null },
  ],
])("an order with %j is stored with %j", async (changes, expected) => {
  const desk = await testDesk();
  await upload(desk, shopifyExport(shopifyRows(changes)));
  expect(await storedOrder(desk, "#1001")).toMatchObject(expected);
});

test.each<[Record<string, string>, string]>([
  [{ "Financial Status": "partially_paid" }, "Outstanding Balance"],
  [{ "Financial Status": "" }, "not known whether the order was paid"],
  [{ Total: "€50.00" }, "is in EUR, but the order is in USD"],
  [{ Total: "-50.00" }, "is negative"],
  [{ Email: "" }, "Email: is missing"],
])("an order with %j is skipped with its reason", async (changes, reason) => {
  const report = await upload(await testDesk(), shopifyExport(shopifyRows(changes)));
  expect(report).toMatchObject({
    imported: 0,
    skipped: [{ row: 2, order_id: "#1001", message: expect.stringContaining(reason) }],
  });
});

test.each(["0.00", "20.00"])(
  "an item's own discount lowers its refund alone, with a Discount Amount of %s",
  async (discount) => {
    const desk = await testDesk();
    const items = [{ "Lineitem sku": "A", "Lineitem discount": "20.00" }, { "Lineitem sku": "B" }];
    await upload(
      desk,
      shopifyExport(shopifyRows({ Total: "80.00", "Discount Amount": discount }, items)),
    );
    expect((await desk.db.order.findFirstOrThrow()).lines).toMatchObject([
      { shareMinor: "3000" },
      { shareMinor: "5000" },
    ]);
  },
);

test("two orders that share a Name go by their Ids, also in a later file that has only one", async () => {
  const desk = await testDesk();
  const [first = [], second = []] = TWO_ITEMS;
  await upload(desk, shopifyExport([first, ...shopifyRows(NAMESAKE), second]));
  expect((await storedOrder(desk, "5551234567001")).lines).toHaveLength(2);
  expect(await storedOrder(desk, NAMESAKE.Id)).toMatchObject({
    customer: { email: NAMESAKE.Email },
    paid: "50.00",
  });
  expect(await upload(desk, clean)).toMatchObject({ unchanged: 1 });
  expect(await desk.db.order.count()).toBe(2);
});

test("an order that comes again under another Name is known by its Id", async () => {
  const desk = await testDesk();
  await upload(desk, shopifyExport(shopifyRows(NAMESAKE)));
  await upload(desk, shopifyExport(shopifyRows({ ...NAMESAKE, Name: "NY-33" })));
  expect(await desk.db.order.count()).toBe(1);
});

test("a later order with a Name that is taken never overwrites the first", async () => {
  const desk = await testDesk();
  await upload(desk, clean);
  const withoutId = shopifyRows({
    ...NAMESAKE,
    Id: "5.55123E+12",
    "Created at": "2026-12-15 09:00:00 -0500",
  });
  expect((await upload(desk, shopifyExport(withoutId))).skipped[0]?.message).toContain(
    "Another order has this Name",
  );
  expect(await upload(desk, shopifyExport(shopifyRows(NAMESAKE)))).toMatchObject({ created: 1 });
  expect(await storedOrder(desk, "#1001")).toMatchObject({ paid: "1394.20" });
  expect(await storedOrder(desk, NAMESAKE.Id)).toMatchObject({ paid: "50.00" });
});

test("a refund that staff paid through Shopify counts once when the next export shows it", async () => {
  const desk = await testDesk({ settings: { approval: { undo_seconds: 0 } } });
  const order = { Total: "100.00", "Fulfilled at": desk.clock.now().toISOString() };
  const items = [{ "Lineitem sku": "A" }, { "Lineitem sku": "B" }];
  await upload(desk, shopifyExport(shopifyRows(order, items)));
  const { id, version } = await addRefund(desk, await desk.db.order.findFirstOrThrow(), {
    items: [{ line_id: "A", quantity: 1 }],
  });
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
  must(await markPaid(desk, desk.manager, { refund_id: id, reference: "By hand" }));
  await upload(
    desk,
    shopifyExport(
      shopifyRows(
        { ...order, "Financial Status": "partially_refunded", "Refunded Amount": "50.00" },
        items,
      ),
    ),
  );
  expect(await storedOrder(desk, "#1001")).toMatchObject({
    refunded_elsewhere: "0.00",
    refundable: "50.00",
  });
});

test.each([
  ["100.00", ["6000", "4000"], 0],
  ["90.00", ["5400", "3600"], 0],
  ["", ["5400", "3600"], 1],
])(
  "a Subtotal of '%s' tells a free-shipping code from money off",
  async (Subtotal, shares, doubtful) => {
    const desk = await testDesk();
    const items = ["60.00", "40.00"].map((price) => ({
      "Lineitem price": price,
      "Lineitem sku": price,
    }));
    const order = { Subtotal, Shipping: "10.00", "Discount Amount": "10.00", Total: "100.00" };
    expect(await upload(desk, shopifyExport(shopifyRows(order, items)))).toMatchObject({
      doubtful,
    });
    expect((await desk.db.order.findFirstOrThrow()).lines).toMatchObject(
      shares.map((shareMinor) => ({ shareMinor })),
    );
  },
);

test("a clean export leaves no order in doubt, and names the columns that were not read", async () => {
  const order = {
    "Tax 1 Name": "VAT 20%",
    "Tax 1 Value": "8.33",
    Taxes: "8.33",
    "Shipping Method": "Free returns",
    "Receipt Number": "12.50",
  };
  const file = shopifyExport(shopifyRows(order, [{ "Lineitem compare at price": "60.00" }]));
  expect(await upload(await testDesk(), file)).toMatchObject({
    doubtful: 0,
    warnings: [],
    unread: expect.arrayContaining(["Paid at", "Tax 1 Value"]),
  });
});
