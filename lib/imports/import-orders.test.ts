import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { POST as PREVIEW } from "@/app/api/console/imports/preview/route";
import { POST } from "@/app/api/v1/imports/route";
import { callRoute } from "@/lib/testing/call-route";
import { storedOrder, uploadTo } from "@/lib/testing/import-file";
import { addRefund, sampleOrder } from "@/lib/testing/samples";
import { testDesk } from "@/lib/testing/test-desk";
import { MAX_FILE_BYTES } from "./limits";
import { receiveUpload } from "./upload";

const upload = uploadTo(POST);
const ORDERS = [sampleOrder({ id: "1" }), sampleOrder({ id: "2" })];
const LINES = ORDERS.map((order) => JSON.stringify(order));
const HEADER = "Order ID,Email,Status,Date,Currency,Total,Refunded\n";
const row = (id: string, date: string, total = "10.00") =>
  `${id},customer@example.com,Delivered,${date},GBP,${total},0\n`;

test.each([
  ["JSON Lines", LINES.join("\r\n")],
  ["an array", JSON.stringify(ORDERS)],
  ["an array under a key", JSON.stringify({ count: 2, orders: ORDERS }, null, 2)],
  ["indented objects", ORDERS.map((order) => JSON.stringify(order, null, 2)).join("\n")],
])("%s is told from its content", async (_name, file) => {
  expect(await upload(await testDesk(), file)).toMatchObject({
    status: 200,
    imported: 2,
    skipped: [],
  });
});

test("bad and repeated lines are listed by number, and the others are stored", async () => {
  const file = [
    "{broken",
    LINES[0],
    "",
    JSON.stringify(sampleOrder({ id: "3", paid: "lots" })),
    LINES[0],
    LINES[1],
  ].join("\n");
  expect(await upload(await testDesk(), file)).toMatchObject({
    imported: 2,
    skipped: [
      { row: 1, order_id: null, message: "The line is not valid JSON." },
      { row: 4, order_id: "3", message: expect.stringContaining("paid:") },
      { row: 5, order_id: "1", message: expect.stringContaining("Row 2 has the same order") },
    ],
  });
});

test("importing again changes nothing, and keeps the desk's refunds", async () => {
  const desk = await testDesk();
  await upload(desk, LINES.join("\n"));
  await addRefund(desk, await desk.db.order.findUniqueOrThrow({ where: { id: "1" } }));
  expect(await upload(desk, LINES.join("\n"))).toMatchObject({ imported: 2, unchanged: 2 });
  expect(await storedOrder(desk, "1")).toMatchObject({ refundable: "0.00" });
});

test("every order of a file longer than one batch is stored", async () => {
  const desk = await testDesk();
  const rows = Array.from({ length: 1100 }, (_, index) => row(`A${index}`, "2026-12-01"));
  expect(await upload(desk, HEADER + rows.join(""))).toMatchObject({ created: 1100 });
  expect((await desk.db.order.aggregate({ _sum: { paidMinor: true } }))._sum.paidMinor).toBe(
    1_100_000n,
  );
});

test.each([
  [
    "date_order=mdy",
    row("A", "03/04/2026"),
    { placed_at: "2026-03-04T00:00:00.000Z", dates_only: ["placed_at"] },
  ],
  ["decimal_mark=comma", row("A", "", "1.250"), { paid: "1250.00" }],
  ["currency=CAD", row("A", "", "$10").replace("GBP", ""), { currency: "CAD" }],
  ["status=shipped", row("A", "").replace("Delivered", ""), { status: "shipped" }],
])("a row that needs %s is skipped until it is given", async (query, unclear, expected) => {
  const desk = await testDesk();
  const [option] = query.split("=");
  expect(await upload(desk, HEADER + unclear)).toMatchObject({
    imported: 0,
    skipped: [{ option, message: expect.stringContaining(`${option}=`) }],
  });
  await upload(desk, HEADER + unclear, query);
  expect(await storedOrder(desk, "A")).toMatchObject(expected);
});

test.each([
  ["CSV", HEADER + row("A", "2026-07-01 12:00")],
  ["JSON", JSON.stringify([sampleOrder({ id: "A", placed_at: "2026-07-01T12:00:00" })])],
])(
  "a time with no zone in %s is stored as UTC with a warning, until the zone is given",
  async (_format, file) => {
    const desk = await testDesk();
    expect(await upload(desk, file)).toMatchObject({
      created: 1,
      warnings: [expect.stringContaining("time_zone=")],
    });
    expect(await storedOrder(desk, "A")).toMatchObject({ placed_at: "2026-07-01T12:00:00.000Z" });
    expect(await upload(desk, file, "time_zone=Europe/London")).toMatchObject({
      updated: 1,
      warnings: [],
    });
    expect(await storedOrder(desk, "A")).toMatchObject({ placed_at: "2026-07-01T11:00:00.000Z" });
  },
);

test.each([
  ["each row's own", "Hat,1,5.00,5.00", "Cap,2,5.00,10.00", "15.00"],
  ["each row's own, and the same", "Hat,1,5.00,5.00", "Cap,1,5.00,5.00", "10.00"],
  ["the order's", "Hat,1,5.00,15.00", "Cap,2,5.00,15.00", "15.00"],
  ["on a row that was pasted twice", "Hat,1,5.00,5.00", "Hat,1,5.00,5.00", "5.00"],
])("totals that are %s give what was paid", async (_name, first, second, paid) => {
  const desk = await testDesk();
  const rows = [first, second].map((item) => `A,customer@example.com,delivered,GBP,${item}\n`);
  await upload(desk, `Order,Email,Status,Currency,Item,Qty,Price,Total\n${rows.join("")}`);
  expect(await storedOrder(desk, "A")).toMatchObject({ paid });
});

test("a partly refunded order is stored only with the amount that was refunded", async () => {
  const desk = await testDesk();
  const rows = ["A,2.00", "B,"].map(
    (order) => `${order},customer@example.com,Partially refunded,2026-12-20,£5.00\n`,
  );
  const report = await upload(desk, `Ref,Refunded,Email,Status,Delivered,Paid\n${rows.join("")}`);
  expect(report).toMatchObject({ imported: 1, skipped: [{ order_id: "B" }] });
  expect(await storedOrder(desk, "A")).toMatchObject({ status: "delivered", refundable: "3.00" });
});

test("an address under Customer, a yes or no under Paid and N/A for a discount need no mapping", async () => {
  const desk = await testDesk();
  const rows = ["A,Yes", "B,No"].map(
    (order) => `${order},customer@example.com,delivered,£5.00,N/A\n`,
  );
  await upload(desk, `Order,Paid,Customer,Status,Total,Discount\n${rows.join("")}`);
  expect([await storedOrder(desk, "A"), await storedOrder(desk, "B")]).toMatchObject([
    { paid: "5.00" },
    { paid: "0.00" },
  ]);
});

test("a booking's start is never given a zone by guess", async () => {
  const file =
    "Order,Email,Status,Total,Starts at\nA,customer@example.com,booked,£10,2026-07-01 12:00\n";
  expect(await upload(await testDesk(), file)).toMatchObject({
    imported: 0,
    skipped: [{ option: "time_zone" }],
  });
});

test("a row with two doubts names both options at once", async () => {
  const { skipped } = await upload(await testDesk(), HEADER + row("A", "03/04/2026", "1.250"));
  expect(skipped[0]?.message).toMatch(/decimal_mark=.*date_order=/);
});

test("a later row settles an earlier one's date and amount, unless a third contradicts it", async () => {
  const desk = await testDesk();
  const file = HEADER + row("A", "03/04/2026", '"1,250"') + row("B", "25/04/2026", "9.99");
  await upload(desk, file);
  expect(await storedOrder(desk, "A")).toMatchObject({
    placed_at: "2026-04-03T00:00:00.000Z",
    paid: "1250.00",
  });
  expect(await upload(desk, file + row("C", "04/25/2026"))).toMatchObject({
    imported: 2,
    skipped: [{ order_id: "A", option: "date_order" }],
  });
});

test("an order that awaits payment has a total, but nothing to refund", async () => {
  const desk = await testDesk();
  await upload(desk, HEADER + row("A", "").replace("Delivered", "Pending payment"));
  expect(await storedOrder(desk, "A")).toMatchObject({ status: "placed", refundable: "0.00" });
});

test.each([
  ["a separator outside quotes", row("B", "", "1,250.00"), "Put quotes around"],
  ["a cut-off end", row("B", "", "125.00").slice(0, -7), "cut off"],
  ["a second total for one order", row("B", "") + row("B", "", "12.00"), "differs from row 3"],
])("a row with %s gives no wrong amount", async (_name, rows, reason) => {
  const report = await upload(await testDesk(), HEADER + row("A", "") + rows);
  expect(report).toMatchObject({
    imported: 1,
    skipped: [{ order_id: "B", message: expect.stringContaining(reason) }],
  });
});

test("unknown headers need a mapping once", async () => {
  const desk = await testDesk();
  const file = "Nr;Kunde;Betrag;Stand\n7;customer@example.com;12,50 €;delivered\n";
  expect(await upload(desk, file)).toMatchObject({
    status: 422,
    error: { code: "missing_columns" },
  });
  await upload(
    desk,
    file,
    `mapping=${JSON.stringify({ id: "Nr", email: "Kunde", paid: "Betrag", status: "Stand" })}`,
  );
  await upload(desk, file.replace("7;", "8;"));
  expect(await storedOrder(desk, "8")).toMatchObject({
    paid: "12.50",
    currency: "EUR",
    lines: [{ unit_price: "12.50" }],
  });
});

test("an encoding is told from the text, unless it is named", async () => {
  const desk = await testDesk();
  const file = iconv.encode(`Item,${HEADER}Электрический чайник,${row("A", "")}`, "windows-1251");
  await upload(desk, file, "encoding=windows-1250");
  expect((await storedOrder(desk, "A")).lines[0]?.name).not.toBe("Электрический чайник");
  expect((await upload(desk, file)).warnings).toEqual([expect.stringContaining("encoding=")]);
  expect((await storedOrder(desk, "A")).lines[0]?.name).toBe("Электрический чайник");
});

test.each([
  [" \n", "is empty"],
  ["PK\x03\x04\x14\0\x06\0", "Save or unpack it as CSV"],
  ["Just a sentence", "is not JSON, JSON Lines or a CSV"],
  [HEADER + ",".repeat(20_000_000), "Row 2 is over 1 MB long"],
  [`${HEADER + row("A", "")}"B,`, "Row 3 opens a quote"],
  [JSON.stringify(ORDERS).slice(0, -20), "The JSON cannot be read"],
  [`${LINES[0]}\n${"x".repeat(1_200_000)}`, "over 1 MB"],
])("unreadable file %# is refused whole, with its cause", async (file, cause) => {
  const desk = await testDesk();
  expect(await upload(desk, file)).toMatchObject({
    status: 422,
    error: { message: expect.stringContaining(cause) },
  });
  expect(await desk.db.order.count()).toBe(0);
});

test("a file over the limit is refused before any of it is read", async () => {
  const request = new Request("http://127.0.0.1/", {
    method: "POST",
    body: "x",
    headers: { "content-length": String(MAX_FILE_BYTES + 1) },
  });
  expect(await receiveUpload(request)).toMatchObject({ kind: "too_large" });
  expect(request.bodyUsed).toBe(false);
});

test("support cannot import", async () => {
  const desk = await testDesk();
  expect((await callRoute(desk, POST, { as: desk.support, body: LINES[0] })).status).toBe(403);
});

test.each(["utf-8", "windows-1252"])(
  "a first accent far into a %s file is read",
  async (encoding) => {
    const desk = await testDesk();
    const file = `Item,${HEADER}${`${" ".repeat(999)}\n`.repeat(300)}Café table – oak,${row("A", "", "£50.00")}`;
    await upload(desk, iconv.encode(file, encoding));
    expect(await storedOrder(desk, "A")).toMatchObject({
      paid: "50.00",
      lines: [{ name: "Café table – oak" }],
    });
  },
);

test("a time with no zone is in the shop's, and a day stays a day", async () => {
  const desk = await testDesk({ settings: { shop: { time_zone: "America/New_York" } } });
  const report = await upload(desk, HEADER + row("A", "2026-07-01 12:00") + row("B", "2026-07-01"));
  expect(report.warnings).toEqual([]);
  expect(await storedOrder(desk, "A")).toMatchObject({ placed_at: "2026-07-01T16:00:00.000Z" });
  expect(await storedOrder(desk, "B")).toMatchObject({
    placed_at: "2026-07-01T00:00:00.000Z",
    dates_only: ["placed_at"],
  });
});

test("an older order and another owner are foreseen, and stored only when asked", async () => {
  const desk = await testDesk();
  const preview = uploadTo(PREVIEW);
  await upload(desk, HEADER + ["A", "B", "C", "D"].map((id) => row(id, "")).join(""));
  const file =
    HEADER +
    row("A", "").replace("Delivered", "Placed") +
    row("B", "").replace("customer@", "other@") +
    row("C", "") +
    row("D", "", "12.00") +
    row("E", "");
  const changes = { created: 1, updated: 1, unchanged: 1, older: 1 };
  const asked = "change_owners=true&accept_older=true";
  expect(await preview(desk, file)).toMatchObject({
    changes,
    ownerChanges: 1,
    ready: 3,
    skippedCount: 1,
  });
  expect(await preview(desk, file, asked)).toMatchObject({
    changes: { updated: 3 },
    ownerChanges: 1,
    ready: 5,
  });
  expect(await desk.db.order.count()).toBe(4);
  expect(await upload(desk, file)).toMatchObject({
    ...changes,
    imported: 3,
    skipped: [{ order_id: "B", option: "change_owners" }],
  });
  expect(await storedOrder(desk, "A")).toMatchObject({ status: "delivered" });
  expect(await upload(desk, file, asked)).toMatchObject({ updated: 2, older: 0, skipped: [] });
  expect(await storedOrder(desk, "B")).toMatchObject({ customer: { email: "other@example.com" } });
});

test.each([
  ["commas", ",".repeat(20_000_000)],
  ["commas with line breaks in quotes", `${",".repeat(9997)}"\n"`.repeat(2000)],
])("a row of 20 million %s is refused", async (_name, cells) => {
  const file = `${HEADER}${row("1", "2026-12-01")}${cells}\n`;
  expect(await upload(await testDesk(), file)).toMatchObject({ status: 422 });
});
