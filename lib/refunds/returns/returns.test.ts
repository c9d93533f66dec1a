import { expect, test } from "vitest";
import { POST as receiveRoute } from "@/app/api/v1/returns/[id]/receive/route";
import { GET as listRoute } from "@/app/api/v1/returns/route";
import { inEnglish } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import { updateSettings } from "@/lib/desk/settings/update";
import { DAY_MS } from "@/lib/domain/clock";
import { formatAmount } from "@/lib/domain/money";
import { must } from "@/lib/domain/result";
import { totalDeducted } from "@/lib/domain/returns";
import { parseOrder } from "@/lib/orders/order-input";
import { lockOrder } from "@/lib/orders/stored-order";
import { runCommand } from "@/lib/support/cases/door";
import { raiseOverdue } from "@/lib/support/cases/overdue";
import { callRoute } from "@/lib/testing/call-route";
import { addOrder, addRefund, askRefund, sampleOrder } from "@/lib/testing/samples";
import { addStandingApproval, ROOMY_CAPS } from "@/lib/testing/standing-approvals";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import {
  RETURNS_ADDRESS,
  startReturn,
  THREE_ITEMS,
  takeReturns,
} from "@/lib/testing/three-item-return";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { queuePage } from "@/lib/views/inbox/queue";
import { decisionRows } from "@/lib/views/reports/dashboard-rows";
import { moveRefund } from "../move-refund";
import { recordOrder } from "../record-orders";
import { applyStandingApprovals } from "../standing-approvals/apply";
import { followReturns } from "./deadlines";
import { unitsInGoodOrder } from "./goods";
import { openReturnInstructions } from "./instructions";
import { planSplit } from "./split-refund";

const env = { SMTP_URL: "smtp://127.0.0.1:9", MAIL_FROM: "shop@example.com" };
const MUGS = { lines: [{ id: "1", name: "Mug", quantity: 3, unit_price: "10.00" }], paid: "30.00" };
const one = (line_id, quantity = 1) => ({ items: [{ line_id, quantity }] });
const states = (refunds) => refunds.map(({ status, amountMinor }) => `${status} ${amountMinor}`);

async function shop(terms = {}, options = {}) {
  const desk = await testDesk({ env, ...options });
  await takeReturns(desk, terms);
  const mails = async ({ orderId }) =>
    (
      await desk.db.mail.findMany({
        where: { subject: { contains: orderId } },
        orderBy: { id: "asc" },
      })
    ).map(({ text }) => text);
  const caseOf = ({ orderId }) => desk.db.case.findFirstOrThrow({ where: { orderId } });
  const days = async (count) => {
    desk.clock.advance(count * DAY_MS);
    await followReturns(desk);
  };
  return { desk, mails, caseOf, days };
}

test("an eligible customer gets a number, the address, a slip, a deadline and the sum, with no staff", async () => {
  const { desk, mails, caseOf } = await shop({
    return_postage: { GBP: "3.95" },
    damage_percent: 30,
  });
  const label_url = "https://labels.example.com/?rma={number}&o={order}";
  must(await updateSettings(desk, desk.admin, { returns: { label_url } }));
  const { refund } = await startReturn(desk, { ...THREE_ITEMS, id: "#7&8" });
  const { number, slipKey } = await desk.db.return.findFirstOrThrow();
  const [mail] = await mails(refund);
  for (const part of [
    RETURNS_ADDRESS,
    `?rma=${number}&o=%237%268`,
    `/slip/${slipKey}`,
    "Post it by",
    "£126.00, less £3.95 (Return postage), comes to £122.05.",
    "30% of its refund",
  ])
    expect(mail).toContain(part);
  expect((await caseOf(refund)).asideUntil).toBe("goods_return");

  const settings = await currentSettings(desk.db);
  const again = await openReturnInstructions(desk, desk.db, settings, {
    customerId: refund.customerId,
  });
  expect(again.map(({ says }) => inEnglish(says, settings))).toEqual([mail]);
  expect(await openReturnInstructions(desk, desk.db, settings, { customerId: "other" })).toEqual(
    [],
  );
});

test("with no address there is a return, but no mail, no deadline and no leaving the queue", async () => {
  const desk = await testDesk({ env });
  const { refund, refunds } = await startReturn(desk);
  desk.clock.advance(400 * DAY_MS);
  await followReturns(desk);
  expect(refund.returnId).not.toBeNull();
  expect(states(await refunds())).toEqual(["pending 12600"]);
  expect(await desk.db.mail.count()).toBe(0);
  expect((await desk.db.case.findFirstOrThrow()).asideUntil).toBeNull();
  expect((await addRefund(desk, await addOrder(desk))).returnId).toBeNull();
});

test("one item good, one damaged, one never sent: the ledger is right to the cent", async () => {
  const { desk, mails, caseOf, days } = await shop({
    return_postage: { GBP: "3.95" },
    damage_percent: 30,
  });
  const { refund, refunds, receive, decide } = await startReturn(desk);
  await days(5);
  must(await receive(["1"], ["2", 1, "damaged"]));
  await raiseOverdue(desk);
  expect(await caseOf(refund)).toMatchObject({ asideUntil: null, remindedAt: null });
  expect((await mails(refund)).at(-1)).toContain(
    "Received damaged: 1 × Jumper. We are still waiting for 1 × Scarf.",
  );

  must(await decide("approve", one("1")));
  must(await decide("approve", one("2")));
  expect((await mails(refund)).at(-1)).toContain("£38.18, less £11.45 (Damage), comes to £26.73.");
  for (const { id } of (await refunds()).slice(0, 2))
    must(await runCommand(desk, desk.support, "markPaid", { refund_id: id, reference: id }));
  expect((await caseOf(refund)).asideUntil).toBe("goods_return");

  await days(18);
  const after = await refunds();
  expect(states(after)).toEqual(["paid 5605", "paid 2673", "withdrawn 2782"]);
  expect(after.map((part) => unitsInGoodOrder(part).length)).toEqual([1, 0, 0]);
  const ledger = await desk.db.ledgerEntry.findMany({ orderBy: { seq: "asc" } });
  expect(ledger.map(({ amountMinor, taxMinor }) => [amountMinor, taxMinor])).toEqual([
    [5605n, 934n],
    [2673n, 445n],
  ]);
  expect(await desk.db.case.count()).toBe(1);
  expect((await caseOf(refund)).outcome).toBe("lapsed");
  expect((await mails(refund)).at(-1)).toContain("We did not receive 1 × Scarf in time");
  const again = await addRefund(
    desk,
    { id: refund.orderId, customerId: refund.customerId },
    { reason: "changed_mind" },
  );
  expect(again).toMatchObject({ amountMinor: 2782n, verdict: "check" });
});

test("receiving more than was sent, twice, or after the case has closed changes nothing", async () => {
  const { desk } = await shop();
  const { refund, refunds, receive, decide } = await startReturn(desk, MUGS);
  const post = (request_id, quantity, line_id = "1") =>
    callRoute(desk, receiveRoute, {
      as: desk.support,
      id: refund.returnId,
      body: { request_id, items: [{ line_id, quantity }] },
    });
  const first = await post("a", 2);
  expect(first).toMatchObject({ status: 200, body: { status: "partly_received" } });
  const before = await refunds();
  expect(await post("a", 2)).toEqual(first);
  const refused = [
    await post("a", 1),
    await post("b", 2),
    await post("c", 4),
    await post("d", 0.5),
    await post("e", 1, "9"),
  ];
  expect(refused.map(({ status }) => status)).toEqual([409, 409, 422, 422, 422]);
  expect((await receive(["1"], ["1", 1, "damaged"])).code).toBe("already_received");
  expect(await refunds()).toEqual(before);
  const listed = await callRoute(desk, listRoute, {
    as: desk.support,
    query: `order_id=${refund.orderId}`,
  });
  expect(listed.body.data[0].items).toMatchObject([{ line_id: "1", quantity: 3, received: 2 }]);

  must(await decide("reject", { note: "Used." }));
  expect((await post("f", 1)).body.error.code).toBe("already_closed");
});

test("one item's return confirms no other, while the shop's returned_at is for the whole order", async () => {
  const { desk } = await shop();
  const order = await addOrder(desk, THREE_ITEMS);
  const ask = (line) => addRefund(desk, order, { reason: "changed_mind", ...one(line) });
  const verdicts = async () =>
    (await desk.db.refund.findMany({ orderBy: { id: "asc" } })).map(({ verdict }) => verdict);
  must(
    await runCommand(desk, desk.support, "receive", {
      return_id: (await ask("1")).returnId,
      ...one("1"),
    }),
  );
  await ask("2");
  expect(await verdicts()).toEqual(["due", "check"]);
  await addOrder(desk, {
    ...THREE_ITEMS,
    id: order.id,
    returned_at: desk.clock.now().toISOString(),
  });
  expect(await verdicts()).toEqual(["due", "due"]);
  expect(await desk.db.case.count({ where: { asideUntil: { not: null } } })).toBe(0);
});

test("a receipt can be undone and its mail recalled, until a decision rests on it", async () => {
  const { desk, mails, caseOf } = await shop();
  const { refund, refunds, receive, decide } = await startReturn(desk, MUGS);
  const undo = ({ id, receipt_ids }) =>
    runCommand(desk, desk.support, "undoReceipt", {
      return_id: id,
      receipt_id: receipt_ids.at(-1),
    });
  const slip = must(await receive(["1", 3]));
  expect(must(await undo(slip)).status).toBe("awaiting");
  expect((await undo(slip)).code).toBe("no_such_receipt");
  expect(await refunds()).toMatchObject([{ verdict: "check", arrivals: [] }]);
  expect(await mails(refund)).toHaveLength(1);
  expect((await caseOf(refund)).asideUntil).toBe("goods_return");

  const told = must(await receive(["1"]));
  await desk.db.mail.updateMany({ data: { sentAt: desk.clock.now() } });
  must(await undo(told));
  expect((await mails(refund)).at(-1)).toContain("A correction");

  const real = must(await receive(["1", 3]));
  must(await decide("approve"));
  expect((await undo(real)).code).toBe("too_late");
});

test("what was approved early takes the first goods, and stays approved unless they are damaged", async () => {
  const { desk } = await shop();
  const { refunds, receive, decide } = await startReturn(desk, MUGS);
  must(await decide("approve", one("1", 2)));
  must(await receive(["1"]));
  expect(await refunds()).toMatchObject([
    { status: "approved" },
    { verdict: "check", arrivals: [] },
  ]);
  must(await receive(["1", 1, "damaged"]));
  expect(states(await refunds())).toEqual(["pending 2000", "pending 1000"]);
});

test("an approval that is refused splits nothing, and an undo brings the deductions back", async () => {
  const { desk } = await shop({ return_postage: { GBP: "3.00" } });
  const { refund, refunds, decide } = await startReturn(desk, MUGS);
  const off = (amount) => ({ deductions: [{ reason: "Chipped", amount }] });
  const codes = [
    await decide("approve", { ...one("1"), ...off("10.00") }),
    await decide("approve", { ...one("1"), ...off("0.001") }),
    await decide("approve", { ...one("1"), amount: "10.01" }),
    await decide("approve", one("1", 4)),
    await decide("approve", one("2")),
    await decide("approve", { items: [] }),
    await runCommand(desk, desk.support, "approve", {
      refund_id: refund.id,
      version: 1,
      ...one("1"),
    }),
  ].map(({ code }) => code);
  expect(codes).toEqual([
    "deductions_too_high",
    "invalid_amount",
    "amount_too_high",
    "bad_quantity",
    "unknown_line",
    "invalid_input",
    "needs_manager",
  ]);
  expect(await refunds()).toEqual([refund]);

  const { version, amount } = must(await decide("approve", off("2.50")));
  expect(amount).toBe("27.50");
  const undone = must(
    await runCommand(desk, desk.manager, "undo", { refund_id: refund.id, version }),
  );
  expect(undone).toMatchObject({ amount: "30.00", deductions: [] });
  expect(must(await decide("approve", { deductions: [] })).amount).toBe("30.00");
});

test("two approvers deduct once, and a deduction outlives a fall in the price", async () => {
  const settings = { approval: { second_approver_above: { GBP: "5.00" } } };
  const { desk } = await shop({ return_postage: { GBP: "3.00" } }, { settings });
  const { refund, refunds, decide } = await startReturn(desk, MUGS);
  const { version } = must(await decide("approve"));
  must(await runCommand(desk, desk.admin, "approve", { refund_id: refund.id, version }));
  expect(states(await refunds())).toEqual(["approved 2700"]);
  await addOrder(desk, {
    id: refund.orderId,
    lines: [{ ...MUGS.lines[0], unit_price: "9.50" }],
    paid: "28.50",
  });
  expect((await refunds())[0].amountMinor).toBe(2550n);
});

test("a failed payout's goods stay received, and asking again sets no new deadline", async () => {
  const { desk, days } = await shop({ return_postage: { GBP: "3.00" } });
  const fail = async () => {
    const scene = await startReturn(desk, MUGS);
    must(await scene.receive(["1", 3]));
    must(await scene.decide("approve"));
    await moveRefund(desk, desk.db, (await scene.refunds())[0], {
      to: "failed",
      actor: desk.admin,
    });
    return scene;
  };
  const retried = await fail();
  must(await retried.decide("retry"));
  expect(must(await retried.decide("approve"))).toMatchObject({ amount: "27.00", verdict: "due" });
  const { refund, refunds } = await fail();
  await addRefund(
    desk,
    { id: refund.orderId, customerId: refund.customerId },
    { reason: "changed_mind" },
  );
  await days(30);
  expect(states(await refunds())).toEqual(["failed 2700", "pending 3000"]);
});

test("a customer is reminded once, and a return that never comes lapses and frees its units", async () => {
  const { desk, mails, caseOf, days } = await shop();
  const { refund, refunds, receive } = await startReturn(desk, MUGS);
  const partly = await startReturn(desk, MUGS);
  must(await partly.receive(["1"]));
  for (let day = 0; day < 21; day++) await days(1);
  await raiseOverdue(desk);
  expect((await caseOf(refund)).asideUntil).toBe("goods_return");
  expect((await mails(refund)).filter((text) => text.includes("A reminder"))).toHaveLength(1);
  await days(1);
  await days(1);
  expect(states(await refunds())).toEqual(["withdrawn 3000"]);
  expect(states(await partly.refunds())).toEqual(["pending 1000", "withdrawn 2000"]);
  expect((await partly.receive(["1"])).message).toContain("Mug has lapsed from return");
  expect(await mails(refund)).toHaveLength(3);
  expect(await desk.db.claim.count({ where: { orderId: refund.orderId, live: true } })).toBe(0);
  expect((await receive(["1"])).message).toContain("has lapsed");
});

test("one that was posted, is on hold or is a withdrawal by law goes to staff and never lapses", async () => {
  const settings = { shop: { withdrawal_countries: ["DE"] } };
  const { desk, caseOf, days } = await shop({}, { settings });
  const [posted, held] = [
    await startReturn(desk, { country: "US" }),
    await startReturn(desk, { country: "US" }),
  ];
  const byLaw = await startReturn(desk, { country: "DE" });
  await desk.db.return.update({
    where: { id: posted.refund.returnId },
    data: { postedAt: desk.clock.now(), tracking: "AB123456789GB" },
  });
  must(
    await runCommand(desk, desk.support, "escalate", { case_id: (await caseOf(held.refund)).id }),
  );
  await days(40);
  for (const { refund, refunds } of [posted, held, byLaw]) {
    expect(states(await refunds())).toEqual(["pending 5000"]);
    expect((await caseOf(refund)).asideUntil).toBeNull();
  }
  const isOwedByLaw = async ({ refund }) =>
    must(await caseDetail(desk, desk.support, (await caseOf(refund)).id)).refund.isOwedByLaw;
  expect([await isOwedByLaw(byLaw), await isOwedByLaw(posted)]).toEqual([true, false]);
  const { number } = await desk.db.return.findUniqueOrThrow({
    where: { id: posted.refund.returnId },
  });
  for (const q of ["ab 1234 5678 9gb", number, number.slice(2).toLowerCase()]) {
    const { data } = await queuePage(desk, desk.support, { q, view: "waiting", limit: 10 });
    expect(data.map(({ orderId }) => orderId)).toEqual([posted.refund.orderId]);
  }
});

test("a small item may be kept, but a person approves it, and pieces add up", async () => {
  const { desk } = await shop({ keep_under: { GBP: "15.00" } });
  await addStandingApproval(desk, { reason: "changed_mind" });
  const order = await addOrder(desk, MUGS);
  const ask = () =>
    addRefund(desk, order, { reason: "changed_mind", additional: true, ...one("1") });
  const kept = await ask();
  await applyStandingApprovals(desk);
  expect(await desk.db.refund.findFirst()).toMatchObject({
    id: kept.id,
    status: "pending",
    verdict: "check",
    returnId: null,
  });
  expect((await ask()).returnId).not.toBeNull();
});

test("a standing approval pays exactly the units received in good order, within one cap", async () => {
  const { desk } = await shop({ return_postage: { GBP: "3.00" } });
  await addStandingApproval(desk, {
    reason: "changed_mind",
    caps: [{ ...ROOMY_CAPS, refund: "20.00" }],
  });
  const play = async (scene, ...items) => {
    must(await scene.receive(...items));
    await applyStandingApprovals(desk);
    await applyStandingApprovals(desk);
    return states(await scene.refunds());
  };
  const mixed = await startReturn(desk, MUGS);
  expect(await play(mixed, ["1", 1, "damaged"])).toEqual(["pending 3000"]);
  expect(await play(mixed, ["1"])).toEqual(["approved 700", "pending 2000"]);
  expect(await play(mixed, ["1"])).toEqual(["approved 700", "approved 1000", "pending 1000"]);

  const inTurns = await startReturn(desk, MUGS);
  await play(inTurns, ["1", 2]);
  expect(await play(inTurns, ["1"])).toEqual(["approved 1700", "pending 1000"]);

  const wished = await startReturn(desk, MUGS);
  const { orderId: id, customerId } = wished.refund;
  await addRefund(desk, { id, customerId }, { reason: "changed_mind", wish: { kind: "exchange" } });
  expect(await play(wished, ["1"])).toEqual(["pending 3000"]);
});

test("a standing approval pays no shipping while the customer keeps some of the goods", async () => {
  const { desk } = await shop();
  await addStandingApproval(desk, { reason: "changed_mind" });
  const sendBack = async (quantity) => {
    const order = await addOrder(desk, { ...MUGS, shipping: "4.00", paid: "34.00" });
    const { items } = one("1", quantity);
    const asked = { reason: "changed_mind", items: [...items, ...one("shipping").items] };
    const { id, returnId } = await addRefund(desk, order, asked);
    must(await runCommand(desk, desk.support, "receive", { return_id: returnId, items }));
    await applyStandingApprovals(desk);
    const refund = await desk.db.refund.findUniqueOrThrow({ where: { id } });
    return [...states([refund]), refund.verdict];
  };
  expect(await sendBack(1)).toEqual(["pending 1400", "check"]);
  expect(await sendBack(3)).toEqual(["approved 3400", "due"]);

  const kept = await addOrder(desk, { ...MUGS, shipping: "4.00", paid: "34.00" });
  const { id } = await addRefund(desk, kept, { reason: "changed_mind", ...one("shipping") });
  await applyStandingApprovals(desk);
  expect(states(await desk.db.refund.findMany({ where: { id } }))).toEqual(["pending 400"]);
});

test("a replacement keeps its units used, moves no money, and is not called a refusal", async () => {
  const { desk, mails, caseOf } = await shop();
  const order = await addOrder(desk, THREE_ITEMS);
  const ask = (more) => askRefund(desk, order, { reason: "changed_mind", ...more });
  const { id, version } = must(await ask(one("1"))).refund;
  const input = { refund_id: id, version, as: "replacement", reference: "#2002" };
  const settled = must(await runCommand(desk, desk.support, "settleAs", input));
  expect(settled).toMatchObject({ status: "withdrawn", settled_as: "replacement" });
  expect((await runCommand(desk, desk.support, "settleAs", input)).code).toBe("already_decided");
  expect((await mails({ orderId: order.id })).slice(1)).toEqual([
    expect.stringMatching(/^We have arranged a replacement.*#2002/),
  ]);
  expect((await caseOf({ orderId: order.id })).outcome).toBe("replacement");
  expect(await desk.db.ledgerEntry.count()).toBe(0);
  expect(must(await ask(one("1")))).toMatchObject({ repeat: true, refund: { id } });
  // The customer keeps something that was shipped, so shipping is not given back.
  expect(must(await ask()).refund.amountMinor).toBe(6000n);
});

test("credit needs the customer's consent, which a model's reading is not, and an approver's limits", async () => {
  const { desk } = await shop();
  const { refund, refunds, decide } = await startReturn(desk, MUGS);
  const order = { id: refund.orderId, customerId: refund.customerId };
  const wish = (more) =>
    addRefund(desk, order, { reason: "changed_mind", wish: { kind: "store_credit", ...more } });
  await wish();
  expect((await decide("settleAs", { as: "store_credit" })).code).toBe("needs_consent");
  const { version } = await wish({ consented: true });
  const input = { refund_id: refund.id, version, as: "store_credit" };
  expect((await runCommand(desk, desk.support, "settleAs", input)).code).toBe("needs_manager");
  must(await decide("settleAs", { as: "store_credit", ...one("1") }));
  expect(states(await refunds())).toEqual(["withdrawn 1000", "pending 2000"]);

  must(await decide("reject", { note: "Used." }));
  const ask = { kind: "goodwill", amount: "10.00", note: "For the mug." };
  must(await runCommand(desk, desk.manager, "start", { order_id: order.id, ask, request_id: "g" }));
  expect(JSON.stringify((await refunds()).at(-1).facts)).toContain(
    "£10.00 of this order was settled as store credit",
  );
  const byPhone = await startReturn(desk);
  must(await byPhone.decide("settleAs", { as: "store_credit", consent: "By phone." }));
  const entry = await desk.db.auditEntry.findFirst({
    where: { subjectId: byPhone.refund.id, action: "refund.settled" },
  });
  expect(entry.detail.consent).toBe("By phone.");
  expect((await decisionRows(desk.db, {})).data[0].settledAs).toBe("store_credit");
});

test("shipping is not eligible while an earlier request's goods are still out", async () => {
  const { desk } = await shop();
  const order = await addOrder(desk, { ...MUGS, shipping: "4.00", paid: "34.00" });
  const ask = (quantity) =>
    addRefund(desk, order, { reason: "changed_mind", additional: true, ...one("1", quantity) });
  const receive = async ({ returnId: return_id }, quantity) =>
    must(await runCommand(desk, desk.support, "receive", { return_id, ...one("1", quantity) }));
  const [first, last] = [await ask(1), await ask(2)];
  const judged = () => desk.db.refund.findUnique({ where: { id: last.id } });
  expect(JSON.stringify(last.facts)).toContain("an earlier request are not all back");
  await receive(last, 2);
  expect(await judged()).toMatchObject({ amountMinor: 2400n, verdict: "check" });
  await receive(first, 1);
  expect(await judged()).toMatchObject({ amountMinor: 2400n, verdict: "due" });
});

test("a reminder names no sum that holds goods which are already back", async () => {
  const { desk, mails, days } = await shop({ return_postage: { GBP: "3.95" }, damage_percent: 30 });
  const { refund, receive } = await startReturn(desk);
  must(await receive(["1"], ["2"]));
  await days(12);
  const reminder = (await mails(refund)).at(-1);
  expect(reminder).toMatch(/^A reminder.*1 × Scarf.*30% of its refund/s);
  expect(reminder).not.toContain("£");
});

test("a standing approval pays no more of a return once a sheet shows a refund like its first", async () => {
  const { desk } = await shop();
  await addStandingApproval(desk, { reason: "changed_mind" });
  const { refund, refunds, receive } = await startReturn(desk, MUGS);
  must(await receive(["1"]));
  await applyStandingApprovals(desk);
  desk.clock.advance(1000);
  const exported = sampleOrder(
    { ...MUGS, id: refund.orderId, refunded_elsewhere: "10.00" },
    desk.clock.now(),
  );
  must(await recordOrder(desk, must(parseOrder(exported)), { from: "sheet" }));
  must(await receive(["1", 2]));
  await applyStandingApprovals(desk);
  const after = await refunds();
  expect(states(after)).toEqual(["approved 1000", "pending 2000"]);
  expect(JSON.stringify(after[1].facts)).toContain("£10.00 in the shop's record of refunds");
});

test.runIf(hasServer)("two people who receive the same parcel at once record it once", async () => {
  const { desk } = await shop({}, { database: "server" });
  const { refunds, receive } = await startReturn(desk, MUGS);
  const answers = await Promise.all([1, 2, 3, 4].map(() => receive(["1", 2])));
  expect(answers.filter(({ ok }) => ok)).toHaveLength(1);
  expect((await refunds())[0].arrivals).toHaveLength(1);
});

test("each side of a split that has deductions still adds up to its own price", async () => {
  const { desk } = await shop();
  const lines = [
    { id: "1", name: "Mug", quantity: 1, unit_price: "7.00" },
    { id: "2", name: "Vase", quantity: 1, unit_price: "30.00" },
  ];
  const { refund } = await startReturn(desk, { lines, paid: "37.00" });
  const order = await lockOrder(desk.db, refund.orderId);
  for (let minor = 1; minor < 200; minor++) {
    const deductions = [{ reason: "No box", amount: formatAmount(BigInt(minor), "GBP") }];
    const whole = { ...refund, amountMinor: 3700n - BigInt(minor), deductions };
    const { part, rest } = must(await planSplit(desk.db, order, whole, one("2").items));
    const sides = [part, rest.refund];
    expect(sides.map((side) => side.amountMinor + totalDeducted(side.deductions, "GBP"))).toEqual([
      3000n,
      700n,
    ]);
    expect(part.amountMinor + rest.refund.amountMinor).toBe(whole.amountMinor);
  }
});
