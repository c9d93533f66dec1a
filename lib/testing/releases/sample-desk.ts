import { onTestFinished } from "vitest";
import { POST as importRoute } from "@/app/api/v1/imports/route";
import { storeToken } from "@/lib/access/tokens";
import { acceptMail } from "@/lib/agent/accept-mail";
import { answerMessage } from "@/lib/agent/answer-message";
import type { Refund } from "@/lib/db/types";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS, later } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { saveScenario } from "@/lib/evals/save-scenario";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { declineChange } from "@/lib/refunds/order-changes/decline-change";
import { finishChange } from "@/lib/refunds/order-changes/finish-change";
import { restoreChange } from "@/lib/refunds/order-changes/restore-change";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { receiveGoods } from "@/lib/refunds/returns/receive";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { runCommand } from "@/lib/support/cases/door";
import { handleCase } from "@/lib/support/cases/handle-case";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { linkOrder } from "@/lib/support/customers/link-order";
import { saveHelpPage } from "@/lib/support/help/save-help-page";
import { receiveWithdrawal } from "@/lib/support/public/receive-withdrawal";
import { saveReply } from "@/lib/support/replies/saved-replies";
import { foldTallies } from "@/lib/views/reports/tallies/fold-tallies";
import { call, refundCall, thenAnswers } from "../agent-desk";
import { uploadTo } from "../import-file";
import { addCustomerHistory, CONNECTED } from "../lived-in-desk";
import { startModelServer, type Turn } from "../model-server";
import { sampleScenario } from "../sample-scenario";
import { addOrder, addRefund, askRefund, CUSTOMER_EMAIL } from "../samples";
import { shopifyExport, shopifyRows } from "../shopify-export";
import { addLateRefund, addStandingApproval } from "../standing-approvals";
import { POLL_MS, type StripeDesk, stripeDesk } from "../stripe-desk";
import type { TestDesk } from "../test-desk";

type Say = (turn: Turn) => Promise<string>;

const TWO_ITEMS = {
  lines: [
    { id: "1", name: "Kettle", quantity: 1, unit_price: "50.00" },
    { id: "2", name: "Toaster", quantity: 1, unit_price: "30.00" },
  ],
  paid: "80.00",
};
const KETTLE = { items: [{ line_id: "1", quantity: 1 }] };

async function approve(desk: TestDesk, { id, version }: Refund, amount?: string): Promise<Refund> {
  return must(await approveRefund(desk, desk.manager, { refund_id: id, version, amount }));
}

async function addRefundsByHand(desk: TestDesk): Promise<void> {
  const kettleOf = async (id: string): Promise<Refund> =>
    addRefund(desk, await addOrder(desk, { id, ...TWO_ITEMS }), KETTLE);
  await approve(desk, await kettleOf("to-pay"), "15.00");
  const { id, version } = await kettleOf("rejected");
  must(await rejectRefund(desk, desk.manager, { refund_id: id, version, note: "It works." }));
  await kettleOf("withdrawn");
  await addOrder(desk, { id: "withdrawn", ...TWO_ITEMS, refunded_elsewhere: "80.00" });
  const sentBack = await addOrder(desk, { id: "returned" });
  const { returnId } = await addRefund(desk, sentBack, { reason: "changed_mind" });
  const items = [{ line_id: "1", quantity: 1, condition: "good" as const }];
  must(await receiveGoods(desk, desk.support, { return_id: returnId ?? "", items }));
  await desk.db.goodsReturn.create({ data: { orderId: "returned", at: desk.clock.now() } });
  await askRefund(
    desk,
    await addOrder(desk, { id: "too-late", placed_at: "2025-01-01", delivered_at: "2025-01-03" }),
  );
  await addOrder(desk, {
    id: "taxed",
    ...TWO_ITEMS,
    shipping: "10.00",
    tax: "18.00",
    discount: "5.00",
    paid: "103.00",
  });
  await addStandingApproval(desk);
  await addLateRefund(desk, { id: "late" });
  await applyStandingApprovals(desk);
}

async function addPayouts({
  desk,
  stripe,
  addPaidOrder,
  approved,
  work,
}: StripeDesk): Promise<void> {
  const faults = {
    paid: undefined,
    reversed: undefined,
    paying: "pending",
    failed: "refuse",
  } as const;
  for (const [id, fault] of Object.entries(faults)) {
    stripe.fault = ({ method }) => (method === "POST" ? fault : undefined);
    const refund = await approved(await addPaidOrder({}, { id }));
    await work();
    await work(POLL_MS);
    const sent = stripe.refunds.find(({ metadata }) => metadata.refund_id === refund.id);
    if (sent && id === "reversed") stripe.setStatus(sent, "failed");
  }
  stripe.addRefund(
    (await addPaidOrder({}, { id: "refunded-outside" })).paymentReference ?? "",
    2000,
  );
  for (let polls = 0; polls < 3; polls++) await work(POLL_MS);
  stripe.fault = ({ method }) => (method === "POST" ? "500_without_acting" : undefined);
  await approved(await addPaidOrder({}, { id: "unknown" }));
  await work();
  must(await updateSettings(desk, desk.admin, { payouts: { paused: true } }));
}

async function addImports(desk: TestDesk): Promise<void> {
  const upload = uploadTo(importRoute);
  const times = {
    "Created at": "2026-12-13 14:05:00 -0500",
    "Fulfilled at": desk.clock.now().toISOString(),
  };
  const items: Record<string, string>[] = [
    { "Lineitem sku": "KE" },
    { "Lineitem name": "Toaster", "Lineitem price": "30.00" },
  ];
  const exported = (refunded: string): string =>
    shopifyExport(shopifyRows({ ...times, Total: "80.00", "Refunded Amount": refunded }, items));
  await upload(desk, exported("0.00"));
  const order = await desk.db.order.findUniqueOrThrow({ where: { id: "#1001" } });
  const { id } = await approve(
    desk,
    await addRefund(desk, order, { items: [{ line_id: "KE", quantity: 1 }] }),
  );
  must(await markPaid(desk, desk.manager, { refund_id: id, reference: "In Shopify" }));
  await upload(desk, exported("55.00"));
  const sheet = "Nr,Kunde,Betrag,Datum\n7,sheet@example.com,12.00,2026-12-20\n8,,5.00,2026-12-20";
  const mapping = JSON.stringify({ id: "Nr", email: "Kunde", paid: "Betrag", placed_at: "Datum" });
  await upload(desk, sheet, `currency=EUR&status=delivered&mapping=${mapping}`);
}

async function addOrderChanges(desk: TestDesk, say: Say): Promise<void> {
  const starts_at = later(desk.clock.now(), 30 * DAY_MS).toISOString();
  for (const status of ["preview", "dropped", "requested", "done", "restored", "moved"]) {
    const order_id = `change-${status}`;
    const { customerId } = await addOrder(desk, {
      id: order_id,
      status: "placed",
      delivered_at: null,
      starts_at,
    });
    const newStart = later(new Date(starts_at), DAY_MS).toISOString();
    await say(
      status === "moved"
        ? call("change_booking", { order_id, starts_at: newStart })
        : call("cancel_order", { order_id }),
    );
    const { id } = await desk.db.orderChange.findFirstOrThrow({ where: { orderId: order_id } });
    if (status === "dropped") must(await declineChange(desk, customerId, id));
    if (status === "preview" || status === "dropped") continue;
    must(await confirmChange(desk, customerId, id));
    if (status !== "requested")
      must(await finishChange(desk, desk.support, { change_id: id, made: true }));
    if (status === "restored") must(await restoreChange(desk, customerId, id));
  }
}

async function addConversations(desk: TestDesk, say: Say): Promise<void> {
  const { customerId } = await addOrder(desk, { id: "escalated" });
  const conversation_id = await say(refundCall("escalated"));
  must(await askForPerson(desk, customerId, { request_id: "person", conversation_id }));
  const handle = async (
    orderId: string,
    handling: Parameters<typeof handleCase>[2]["handling"],
  ): Promise<void> => {
    const { id } = await desk.db.case.findFirstOrThrow({ where: { orderId, closedAt: null } });
    must(await handleCase(desk, desk.support, { case_id: id, handling }));
  };
  const { id: case_id } = await desk.db.case.findFirstOrThrow({ where: { orderId: "escalated" } });
  must(
    await runCommand(desk, desk.support, "escalate", { case_id, note: "Do not pay: chargeback" }),
  );
  must(await runCommand(desk, desk.support, "note", { case_id, text: "The bank has written." }));
  await addRefund(desk, await addOrder(desk, { id: "put-aside" }));
  await handle("put-aside", { kind: "assign", staff_id: desk.support.id });
  await handle("put-aside", { kind: "put_aside", until: "customer_answers" });
  await say(call("send_email", { subject: "Your order", body: "Here is what you asked for." }));
  await addCustomerHistory(desk, "history@example.com", "Sample words");
  await addCustomerHistory(desk, "erased@example.com", "Words to erase");
  must(await eraseCustomer(desk, desk.admin, "erased@example.com"));
}

async function addRights(desk: TestDesk): Promise<void> {
  must(await updateSettings(desk, desk.admin, { shop: { withdrawal_countries: ["DE"] } }));
  await addOrder(desk, { id: "by-law", country: "DE" });
  const notice = { name: "Sample", order: "by-law", email: CUSTOMER_EMAIL, request_id: "notice" };
  must(await receiveWithdrawal(desk, notice, { client: "sample", locale: "en" }));
  await desk.db.chargeback.create({
    data: { orderId: "taxed", paymentReference: "pi_sample", seenAt: desk.clock.now() },
  });
}

async function addHousekeeping(desk: TestDesk): Promise<void> {
  const { db, admin } = desk;
  const now = desk.clock.now();
  must(await saveHelpPage(desk, admin, { title: "Returns", body: "Post them to us." }));
  must(await saveReply(desk, admin, { title: "Sorry", text: "We are sorry, {name}." }));
  must(await linkOrder(desk, admin, { order_id: "taxed", email: "recipient@example.com" }));
  must(await saveScenario(desk, admin, { name: "Sample", json: JSON.stringify(sampleScenario()) }));
  await storeToken(db, { staffId: admin.id, name: "Sample program" }, now);
  await db.storedEval.create({
    data: { id: "evl_1", summary: {}, trials: [], author: admin.email, createdAt: now },
  });
  await db.oneTimeLink.create({
    data: { hash: "sample", purpose: "staff_password", subjectId: admin.id, expiresAt: now },
  });
  await db.throttle.create({ data: { key: "sample", count: 1, resetsAt: now } });
  await db.caseViewer.create({
    data: { staffId: admin.id, caseId: (await db.case.findFirstOrThrow()).id, seenAt: now },
  });
  await db.storeCredit.create({ data: { refundId: "rf_sample" } });
  await db.shopSync.create({ data: { address: "kettles.myshopify.com", since: now } });
  await db.shopSkip.create({
    data: { reference: "gid://shopify/Order/1", name: "#1", why: "It has no email.", at: now },
  });
  await acceptMail(
    desk,
    Buffer.from("From: stranger@example.com\r\nSubject: Hello\r\n\r\nA question."),
  );
  await db.mailbox.create({
    data: { id: "sample", connectedAt: now, oldMail: ["sample"], uidValidity: 1, lastUid: 1 },
  });
  await db.widgetRotation.create({ data: { createdAt: now } });
  await db.webhookRotation.create({ data: { createdAt: now } });
  await db.endedSession.create({ data: { id: "sample", expiresAt: now } });
}

/** A desk with a row in every table, and refunds, cases and order changes in every state. */
export async function sampleDesk(): Promise<TestDesk> {
  let next: Turn = {};
  const model = await startModelServer(thenAnswers(() => next));
  onTestFinished(model.close);
  const settings = { mode: "agent", model: { input_per_million: "1", output_per_million: "4" } };
  const withStripe = await stripeDesk({ env: { ...model.env, ...CONNECTED.env }, settings });
  const { desk } = withStripe;
  const say: Say = async (turn) => {
    next = turn;
    const message = {
      customer_email: CUSTOMER_EMAIL,
      text: "Please help with my order.",
      request_id: crypto.randomUUID(),
    };
    return must(await answerMessage(desk, message)).conversation_id;
  };
  await addOrderChanges(desk, say);
  must(await updateSettings(desk, desk.admin, CONNECTED.settings));
  await addRefundsByHand(desk);
  await addImports(desk);
  await foldTallies(desk.db);
  await addConversations(desk, say);
  await addPayouts(withStripe);
  await addRights(desk);
  await addHousekeeping(desk);
  return desk;
}
