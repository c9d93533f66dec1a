import { strToU8, unzipSync, zipSync } from "fflate";
import { expect, test } from "vitest";
import writeWorkbook from "write-excel-file/node";
import { POST } from "@/app/api/v1/imports/route";
import { storedOrder, uploadTo } from "@/lib/testing/import-file";
import { sampleOrder } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { MAX_UNPACKED_BYTES } from "./limits";

const upload = uploadTo(POST);

/** One order, "A", with these further columns. */
function sheet(headers: string, ...rows: string[]) {
  const lines = rows.map((row) => `A,customer@example.com,delivered,GBP,${row}\n`);
  return `Order,Email,Status,Currency,${headers}\n${lines.join("")}`;
}

async function money(desk: TestDesk, id = "A") {
  const order = await desk.db.order.findUniqueOrThrow({ where: { id } });
  const shares = (order.lines as { shareMinor: string }[]).map(
    ({ shareMinor }) => Number(shareMinor) / 100,
  );
  return {
    paid: Number(order.paidMinor) / 100,
    refunded: Number(order.refundedElsewhereMinor) / 100,
    shares,
  };
}

test.each<[string, string[], number, number[]]>([
  ["Line tax,Total", ["Book,1,100,9,230", "Lamp,1,100,21,230"], 230, [109, 121]],
  ["VAT,Total", ["Book,1,100,9,230", "Lamp,1,100,21,230"], 230, [109, 121]],
  ["VAT,Total", ["Red,1,10,2,12", "Blue,1,10,2,12"], 24, [12, 12]],
  ["VAT,Total", ["Mug,1,10,2,12", "Tray,1,20,4,24"], 36, [12, 24]],
  ["VAT,Total", ["Red,1,10,4,24", "Blue,1,10,4,24"], 24, [12, 12]],
  ["Total,Shipping", ["Red,1,12,12,4", "Blue,1,12,12,", "Green,1,12,12,"], 40, [12, 12, 12]],
  ["Total,Shipping", ["Mug,1,12,16,4", "Pot,1,40,40,"], 56, [12, 40]],
  ["Total,Shipping", ["Mug,1,12,56,4", "Pot,1,40,56,4"], 56, [12, 40]],
  ["Total", ["Mug,3,30,80", "Kettle,1,50,80"], 80, [30, 50]],
  ["Total", ["Mug,2,10,30", "Bowl,2,20,30"], 30, [10, 20]],
  ["Total", ["Mug,3,10,60", "Kettle,1,50,60"], 60, [10, 50]],
  ["Line total,Total", ["Mug,2,10,15,65", "Kettle,1,50,50,65"], 65, [15, 50]],
  [
    "Shipping,Discount,Total",
    ["Kettle,1,50,Free,10%,72", "Toaster,1,30,Free,10%,72"],
    72,
    [45, 27],
  ],
  ["Discount,Total", ["Kettle,1,50,10%,45", "Toaster,1,30,,30"], 75, [45, 30]],
  ["Total,Paid", ["Kettle,1,50,50,Y"], 50, [50]],
  ["Total,Paid", ["Kettle,1,50,50,N"], 0, [0]],
])("%s with %j adds up in one way", async (headers, rows, paid, shares) => {
  const desk = await testDesk();
  expect(await upload(desk, sheet(`Item,Qty,Price,${headers}`, ...rows))).toMatchObject({
    created: 1,
    doubtful: 0,
    unread: [],
  });
  expect(await money(desk)).toMatchObject({ paid, shares });
});

test("sums that add up in no way are stored with a doubt", async () => {
  const desk = await testDesk();
  await upload(desk, sheet("Item,Price,Total", "Mug,10,35"));
  expect(await storedOrder(desk, "A")).toMatchObject({
    paid: "35.00",
    doubts: [{ about: "money", text: expect.stringContaining("£10.00, but the total is £35.00") }],
  });
});

test.each([
  [
    "total_per=row",
    sheet("Item,Price,Total", "Mug,12,12", "Mug,12,12"),
    { paid: 12 },
    { paid: 24 },
  ],
  [
    "refunded_per=row",
    sheet("Item,Price,Total,Refunded", "Kettle,50,80,10", "Toaster,30,80,10"),
    { refunded: 10 },
    { refunded: 20 },
  ],
  [
    "pending=unpaid",
    sheet("Total", "50").replace("delivered", "Pending"),
    { paid: 50 },
    { paid: 0 },
  ],
])("an order that needs %s is in doubt until it is given", async (query, file, before, after) => {
  const desk = await testDesk();
  const report = await upload(desk, file);
  expect(report).toMatchObject({ created: 1, doubtful: 1 });
  expect(report.warnings[0]).toContain(query);
  expect(await money(desk)).toMatchObject(before);
  expect(await upload(desk, file, query)).toMatchObject({ updated: 1, doubtful: 0, warnings: [] });
  expect(await money(desk)).toMatchObject(after);
});

test("rows that are alike are added up when another order shows that totals are the rows'", async () => {
  const desk = await testDesk();
  const other = sheet("Item,Price,Total", "Mug,12,12", "Pot,40,40").replaceAll("\nA,", "\nB,");
  await upload(desk, other + sheet("Item,Price,Total", "Mug,12,12", "Mug,12,12"));
  expect(await money(desk)).toMatchObject({ paid: 24 });
});

test.each([
  [["Kettle,50,80,0", "Toaster,30,80,30"], 30, 0],
  [["Kettle,50,80,", "Toaster,30,80,30"], 30, 0],
  [["Kettle,50,80,50", "Toaster,30,80,50"], 50, 0],
  [["Mug,10,20,10", "Bowl,10,20,10"], 20, 1],
])("refunds of %j come to %d", async (rows, refunded, doubtful) => {
  const desk = await testDesk();
  expect(await upload(desk, sheet("Item,Price,Total,Refunded", ...rows))).toMatchObject({
    doubtful,
  });
  expect(await money(desk)).toMatchObject({ refunded });
});

test("merged cells keep their order's items, but not a row of totals", async () => {
  const desk = await testDesk();
  const file = `${sheet("Item,Qty,Price,Total", "Teapot,1,40,77")},,,,Mug,1,12,\n,,,,Tray,1,25,\n,,,,Total,3,77,\n`;
  expect(await upload(desk, file)).toMatchObject({ doubtful: 0, skipped: [{ row: 5 }] });
  expect(await money(desk)).toMatchObject({ paid: 77, shares: [40, 12, 25] });
});

test("WooCommerce's packed items are lines, and a guest goes by the billing address", async () => {
  const desk = await testDesk();
  const file = [
    "order_id,status,shipping_total,shipping_tax_total,tax_total,order_total,order_currency,customer_email,billing_email,line_item_1,line_item_2",
    "A,completed,5.00,1.00,13.00,78.00,GBP,,guest@example.com,name:Lamp|sku:LA|quantity:1|total:40.00|tax:8.00,name:Bulb|sku:BU|quantity:4|total:20.00|tax:4.00",
  ].join("\n");
  expect(await upload(desk, file)).toMatchObject({ doubtful: 0, unread: [] });
  expect(await money(desk)).toMatchObject({ shares: [48, 24] });
  expect(await storedOrder(desk, "A")).toMatchObject({ customer: { email: "guest@example.com" } });
});

test("Units, Refund and Sale Date are read, and leave a doubt where they hold something else", async () => {
  const desk = await testDesk();
  const headers = "Item,Price,Total,Units,Refund,Sale Date";
  expect(await upload(desk, sheet(headers, "Mug,10,30,three,Yes,03/04/2026"))).toMatchObject({
    created: 1,
    doubtful: 1,
    unread: ["Units", "Refund", "Sale Date"],
  });
  expect(await upload(desk, sheet(headers, "Mug,10,30,3,10,2025-01-20"))).toMatchObject({
    doubtful: 0,
    unread: [],
  });
  expect(await storedOrder(desk, "A")).toMatchObject({
    lines: [{ quantity: 3 }],
    refundable: "20.00",
    placed_at: "2025-01-20T00:00:00.000Z",
  });
});

test("an unread column leaves a doubt if it looks like money or a date, until it is explained", async () => {
  const desk = await testDesk();
  const file = sheet(
    "Total,Colour,Weight,Sent back,Signed for,Bonus",
    "50,Red,1.50,20.00,2026-12-20,0.00",
  );
  expect((await upload(desk, file)).unread).toEqual([
    "Colour",
    "Weight",
    "Sent back",
    "Signed for",
    "Bonus",
  ]);
  expect(await storedOrder(desk, "A")).toMatchObject({
    doubts: [{ about: "money" }, { about: "dates" }],
  });
  await upload(desk, file, 'mapping={"refunded":"Sent back"}&ignore=["Signed for"]');
  expect(await upload(desk, file)).toMatchObject({ unchanged: 1, doubtful: 0 });
  expect(await money(desk)).toMatchObject({ refunded: 20 });
});

test("loose types and other spellings of keys are read from JSON", async () => {
  const desk = await testDesk();
  const order = {
    id: 7,
    customer: { email: "customer@example.com", tier: "gold" },
    currency: "gbp",
    status: "Delivered",
    placed_at: "2026-12-05 10:00:00+0000",
    deliveredAt: "2026-12-06T09:30:00+0100",
    lines: [{ id: 1, name: "Kettle", quantity: "1", unit_price: 49.99 }],
    paid: 49.99,
    refunded: 0.1 + 0.2,
  };
  expect(await upload(desk, JSON.stringify([order]))).toMatchObject({
    doubtful: 0,
    unread: ["customer.tier"],
  });
  expect(await storedOrder(desk, "7")).toMatchObject({
    placed_at: "2026-12-05T10:00:00.000Z",
    delivered_at: "2026-12-06T08:30:00.000Z",
    refundable: "49.69",
  });
});

test.each([
  [{ tracking: "in the post" }, 0],
  [{ shipped_at: "soon" }, 1],
  [{ refunded: true }, 1],
  [{ refunds: [{ amount: "5.00" }] }, 1],
  [{ refunds: [] }, 0],
])("a JSON order with %j is stored without it", async (extra, doubtful) => {
  const file = JSON.stringify([{ ...sampleOrder(), refunded_elsewhere: undefined, ...extra }]);
  expect(await upload(await testDesk(), file)).toMatchObject({
    created: 1,
    doubtful,
    unread: Object.keys(extra),
  });
});

test("Stripe's payments are orders that Stripe refunds, with their times in UTC", async () => {
  const desk = await testDesk({ settings: { shop: { time_zone: "Asia/Tokyo" } } });
  const file = [
    "id,Created date (UTC),Amount,Amount Refunded,Currency,Captured,Converted Amount,Description,Fee,Status,Customer Email,order_id (metadata)",
    "ch_0,2026-12-01 14:00:00,80.00,0.00,gbp,false,,Kettle,0.00,Failed,customer@example.com,A",
    "ch_1,2026-12-01 14:02:11,80.00,30.00,gbp,true,99.10,Kettle,2.62,Paid,customer@example.com,A",
    "ch_2,2026-12-02 09:00:00,25.00,0.00,gbp,false,,,0.00,Paid,customer@example.com,",
  ].join("\n");
  expect((await upload(desk, file)).warnings[0]).toContain("status=");
  expect(await upload(desk, file, "status=delivered")).toMatchObject({ updated: 2, doubtful: 0 });
  expect(await storedOrder(desk, "A")).toMatchObject({
    placed_at: "2026-12-01T14:02:11.000Z",
    refundable: "50.00",
    payment: { provider: "stripe", reference: "ch_1" },
  });
  expect(await money(desk, "ch_2")).toMatchObject({ paid: 0 });
});

function workbook(otherSheet = "Notes") {
  const date = (iso: string) => ({ value: new Date(iso), format: "dd/mm/yyyy hh:mm" });
  const orders = [
    ["Orders, December"],
    ["Order", "Email", "Status", "Date", "Delivered", "Currency", "Item", "Qty", "Price", "Total"],
    [
      7,
      "customer@example.com",
      "Delivered",
      date("2026-12-03"),
      date("2026-12-04T10:15Z"),
      "GBP",
      "Mug",
      3,
      1.1,
      3 * 1.1 + 50,
    ],
    [null, null, null, null, null, null, "Kettle", 1, 50, null],
  ];
  return writeWorkbook([
    { sheet: otherSheet, data: [["See the next sheet"]] },
    { sheet: "Orders", data: orders },
  ]).toBuffer();
}

test("a workbook's sheet of orders is read, and its others are named", async () => {
  const desk = await testDesk({ settings: { shop: { time_zone: "America/New_York" } } });
  expect(await upload(desk, await workbook())).toMatchObject({
    created: 1,
    doubtful: 0,
    unread: ["Sheet Notes"],
  });
  expect(await money(desk, "7")).toMatchObject({ paid: 53.3, shares: [3.3, 50] });
  expect(await storedOrder(desk, "7")).toMatchObject({
    dates_only: ["placed_at"],
    delivered_at: "2026-12-04T15:15:00.000Z",
  });
  expect(await upload(desk, await workbook("Refunds"))).toMatchObject({ doubtful: 1 });
});

test.each([
  ["unpacks to too much", " ".repeat(MAX_UNPACKED_BYTES)],
  ["has one cell very far away", '<row r="900000"><c r="XFD900000"><v>1</v></c></row>'],
])("a small workbook that %s is refused", async (_name, rows) => {
  const files = unzipSync(await workbook());
  files["xl/worksheets/sheet1.xml"] = strToU8(
    `<worksheet><sheetData>${rows}</sheetData></worksheet>`,
  );
  expect(await upload(await testDesk(), zipSync(files))).toMatchObject({ status: 413 });
});
