import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createLink } from "@/lib/access/links";
import { queueMail } from "@/lib/desk/outbox/mail";
import { must } from "@/lib/domain/result";
import { linkOrder } from "@/lib/support/customers/link-order";
import { everyRow } from "@/lib/testing/every-row";
import { addCustomerHistory, CONNECTED } from "@/lib/testing/lived-in-desk";
import { sampleDesk } from "@/lib/testing/releases/sample-desk";
import { addOrder, addRefund } from "@/lib/testing/samples";
import { type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { eraseCustomer } from "./erase-customer";
import { exportCustomer } from "./export-customer";
import { HOLDINGS } from "./holdings";

/** A table belongs here only if it says nothing of a customer that `HOLDINGS` does not. */
const OTHER_TABLES = [
  ...["Installation", "SettingsVersion", "Staff", "ApiToken", "EndedSession", "CaseViewer"],
  ...["HelpPage", "HelpPageVersion", "SavedReply", "SavedScenario", "StoredEval", "Alert"],
  ...[
    "Import",
    "ColumnMapping",
    "ShopifyOrder",
    "ShopSync",
    "ShopSkip",
    "StoreCredit",
    "ProviderState",
    "StandingApproval",
  ],
  ...["WidgetRotation", "WebhookRotation", "Tally", "TallyChange", "Counted", "DailySpend", "job"],
  // Hashes, and copies of exported rows, which erase-customer.test.ts follows.
  ...["Throttle", "OneTimeLink", "RequestKey", "WebhookDelivery", "Mailbox"],
];

/** For each of `HOLDINGS`, the text columns that can hold a person's name, address or words. */
const WORDS: Record<string, string[]> = {
  Customer: ["name"],
  Order: ["notes", "postcode"],
  OrderLink: [],
  OrderChange: [],
  GoodsReturn: [],
  OutsideRefund: [],
  Chargeback: [],
  SkippedRow: ["message"],
  Refund: ["customerWords", "decisionNote", "wishNote", "settlementReference"],
  Return: ["tracking"],
  Claim: [],
  Payout: [],
  LedgerEntry: [],
  StandingDecision: [],
  WithdrawalNotice: [],
  Case: [],
  Task: ["customerWords"],
  StaffNote: ["text"],
  Conversation: ["title", "namedOrder", "namedPostcode"],
  Message: ["text"],
  Attachment: ["mediaType"],
  Note: ["text"],
  EmailDraft: ["subject", "body"],
  Run: ["reply", "withheldReply"],
  Step: ["arguments", "result"],
  Mail: ["subject", "text"],
  ReceivedMail: ["subject", "text", "messageId"],
  AuditEntry: [],
};

const rowsOf = (desk: TestDesk) => everyRow((sql) => desk.db.$queryRawUnsafe(sql));

async function exportOf(desk: TestDesk, address: string): Promise<string> {
  return text(must(await exportCustomer(desk, desk.admin, address)).json);
}

test("every table is known to hold something of a customer, or nothing", async () => {
  const desk = await testDesk();
  const tables = HOLDINGS.map(({ table }) => table);
  expect(Object.keys(await rowsOf(desk)).sort()).toEqual([...tables, ...OTHER_TABLES].sort());
  expect(Object.keys(WORDS).sort()).toEqual(tables.toSorted());
});

test("export and erasure reach every table that holds something of a customer", async () => {
  const desk = await sampleDesk();
  const { db } = desk;
  await db.skippedRow.updateMany({ data: { orderId: "taxed" } });
  const customers = await db.customer.findMany({ where: { erasedAt: null } });
  const [ids, addresses] = [customers.map(({ id }) => id), customers.map(({ email }) => email)];
  const exported = [];
  for (const address of addresses) exported.push(JSON.parse(await exportOf(desk, address)));
  const filled = new Set(
    exported.flatMap((file) => Object.keys(file).filter((name) => file[name].length !== 0)),
  );
  expect(HOLDINGS.filter(({ name }) => !filled.has(name)).map(({ table }) => table)).toEqual([
    "Customer",
  ]);

  await db.$transaction(async (tx) => {
    // With no triggers, all can be put to rest at once, so that everyone may be erased.
    await tx.$executeRaw`SET LOCAL session_replication_role = replica`;
    await tx.case.updateMany({ data: { closedAt: desk.clock.now() } });
    await tx.refund.updateMany({ data: { status: "rejected" } });
    for (const { table, where } of HOLDINGS)
      for (const column of WORDS[table] ?? [])
        await tx.$executeRawUnsafe(
          `UPDATE "${table}" SET "${column}" = 'marmalade'
          WHERE $1::text[] IS NOT NULL AND $2::text[] IS NOT NULL AND (${where})`,
          ids,
          addresses,
        );
  });
  await db.shopSkip.updateMany({ data: { why: `It now belongs to ${addresses[0]}.` } });
  const planted = [{ reason: "marmalade" }];
  const ofThem = { where: { customerId: { in: ids } } };
  await db.conversation.updateMany({ ...ofThem, data: { titleSays: planted } });
  await db.refund.updateMany({ ...ofThem, data: { deductions: planted } });
  await db.message.updateMany({ where: { conversation: ofThem.where }, data: { says: planted } });
  for (const address of addresses) must(await eraseCustomer(desk, desk.admin, address));
  const left = Object.entries(await rowsOf(desk)).filter(([, rows]) =>
    rows.some((row) => ["marmalade", ...addresses].some((words) => row.includes(words))),
  );
  expect(left.map(([table]) => table)).toEqual([]);
}, 180_000);

test("an export holds one customer's data in the API's terms, and nobody else's", async () => {
  const desk = await testDesk(CONNECTED);
  const { customerId } = await addCustomerHistory(desk, "mine@example.com", "marmalade");
  await addCustomerHistory(desk, "not.mine@example.com", "porridge");
  const gift = await addOrder(desk, { notes: "porridge", incidents: [{ text: "porridge" }] });
  must(await linkOrder(desk, desk.admin, { order_id: gift.id, email: "mine@example.com" }));
  const origin = { actor: desk.support, source: "api", customerWords: "marmalade" } as const;
  await addRefund(desk, gift, { customerId, origin });
  const link = await createLink(desk, desk.db, "customer_sign_in", customerId);
  const mail = { to: "mine@example.com", subject: "Sample" };
  await queueMail(desk, desk.db, { ...mail, key: "sign-in", text: link });
  await queueMail(desk, desk.db, { ...mail, key: "alert:1", text: "porridge" });

  const json = await exportOf(desk, "mine@example.com");
  const token = new URL(link).searchParams.get("token");
  expect(json).not.toMatch(new RegExp(`porridge|not\\.mine|customer@|_minor|${token}`));
  const file = JSON.parse(json);
  expect(file).toMatchObject({
    customer: { email: "mine@example.com", created_at: desk.clock.now().toISOString() },
    orders: [{ paid: "50.00", lines: [{ name: "Kettle", quantity: 1, unit_price: "50.00" }] }],
    refunds: [{ status: "paid", amount: "50.00" }, { order_id: gift.id }],
    ledger: [{ amount: "50.00" }],
  });
  expect(Buffer.from(file.photos[0].base64, "base64")).toHaveLength(512);
  expect(await exportOf(desk, "customer@example.com")).not.toMatch(/marmalade|mine@/);

  expect(await desk.db.auditEntry.count({ where: { action: "customer.exported" } })).toBe(2);
  const refusals = [
    await exportCustomer(desk, desk.manager, "mine@example.com"),
    await exportCustomer(desk, desk.admin, "nobody@example.com"),
  ];
  expect(refusals).toMatchObject([{ kind: "forbidden" }, { kind: "not_found" }]);
});
