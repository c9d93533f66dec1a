import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { acceptMail } from "@/lib/agent/accept-mail";
import { threadHeaders } from "@/lib/desk/outbox/threading";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { withdrawalInput } from "@/lib/domain/input/public-forms";
import { must } from "@/lib/domain/result";
import { repaymentDeadline } from "@/lib/domain/rights";
import { everyRow } from "@/lib/testing/every-row";
import { CONNECTED } from "@/lib/testing/lived-in-desk";
import { sampleMail } from "@/lib/testing/sample-mail";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { hasServer, type TestDesk, testDesk } from "@/lib/testing/test-desk";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { runCommand } from "../cases/door";
import { leaveMessage } from "./leave-message";
import { receiveWithdrawal } from "./receive-withdrawal";

const VISITOR = { client: "sample", locale: "en" };
const STRANGER = "stranger@example.com";

async function shop(options = {}): Promise<TestDesk> {
  const settings = { shop: { withdrawal_countries: ["DE"] } };
  const desk = await testDesk({ env: CONNECTED.env, settings, ...options });
  await addOrder(desk, { id: "#1001", country: "DE", postcode: "SW1A 1AA" });
  return desk;
}

function withdraw(desk: TestDesk, changes = {}, visitor = VISITOR) {
  const notice = { name: "Sample Customer", order: "1001", email: CUSTOMER_EMAIL, ...changes };
  const input = withdrawalInput.parse({ request_id: randomUUID(), ...notice });
  return receiveWithdrawal(desk, input, visitor);
}

async function lastCase(desk: TestDesk) {
  const { id } = await desk.db.case.findFirstOrThrow({ orderBy: { id: "desc" } });
  return must(await caseDetail(desk, desk.support, id));
}

const acknowledgements = (desk: TestDesk) =>
  desk.db.mail.findMany({ where: { key: { startsWith: "withdrawal:" } } });

test("a notice is acknowledged with its words and time, and makes one unverified refund", async () => {
  const desk = await shop();
  const notice = { name: "Sample\n{Customer}", request_id: "first" };
  const answer = await withdraw(desk, notice, { ...VISITOR, locale: "de" });
  const at = desk.clock.now();
  const [mail, ...others] = await acknowledgements(desk);
  expect([mail?.to, others]).toEqual([CUSTOMER_EMAIL, []]);
  expect(mail?.text).toContain("Bestellnummer: 1001\nName: Sample {Customer}\n");
  expect(mail?.text).toContain(at.toISOString().slice(14, 16));

  desk.clock.advance(2 * DAY_MS);
  expect(await withdraw(desk, notice)).toEqual(answer);
  expect(await acknowledgements(desk)).toHaveLength(1);
  must(await withdraw(desk, { order: "#1001" }));
  expect(await acknowledgements(desk)).toHaveLength(2);
  expect(await desk.db.refund.findMany()).toMatchObject([
    { reason: "withdrawal", status: "pending", unverified: true, noticeAt: at },
  ]);
  expect(await desk.db.case.findMany()).toMatchObject([{ repayBy: repaymentDeadline(at, "UTC") }]);
});

test("a notice is unverified also where it joins a conversation that a reply has verified", async () => {
  const desk = await shop();
  must(await withdraw(desk));
  const { messageId } = threadHeaders(desk, await desk.db.mail.findFirstOrThrow());
  await acceptMail(desk, await sampleMail({ inReplyTo: messageId, text: "x".repeat(5000) }));
  expect(await desk.db.conversation.findMany()).toMatchObject([{ unverified: false }]);
  const { id: refund_id, version } = await desk.db.refund.findFirstOrThrow();
  must(await runCommand(desk, desk.manager, "reject", { refund_id, version, note: "Kept." }));

  must(await withdraw(desk));
  expect(await desk.db.refund.findMany({ where: { status: "pending" } })).toMatchObject([
    { unverified: true },
  ]);
});

test("a stranger gets the same answer and no mail, and their notice counts once staff link it", async () => {
  const desk = await shop();
  const at = desk.clock.now();
  const received = { ok: true, value: { receivedAt: at.toISOString() } };
  expect(await withdraw(desk, { email: STRANGER, order: "9999" })).toEqual(received);
  expect(await withdraw(desk, { email: STRANGER })).toEqual(received);
  expect([await desk.db.mail.count(), await desk.db.refund.count()]).toEqual([0, 0]);
  expect(JSON.stringify(await desk.db.message.findMany())).not.toMatch(/#1001|Kettle|customer@/);

  desk.clock.advance(30 * DAY_MS);
  const { id: case_id, order, rights } = await lastCase(desk);
  expect([order, rights.sender?.order]).toMatchObject([null, { id: "#1001", isTheirs: false }]);
  must(await runCommand(desk, desk.support, "link", { case_id, order_id: "1001" }));
  const ask = { kind: "rule", reason: "withdrawal" } as const;
  const start = { case_id, order_id: "#1001", ask, request_id: "start" };
  expect(must(await runCommand(desk, desk.support, "start", start)).caseId).toBe(case_id);
  expect(await desk.db.refund.findMany()).toMatchObject([{ noticeAt: at, unverified: true }]);
});

test("a notice that is late, or names no order of a known address, reaches a person", async () => {
  const desk = await shop();
  desk.clock.advance(20 * DAY_MS);
  must(await withdraw(desk));
  expect(await lastCase(desk)).toMatchObject({ kind: "handoff", order: { id: "#1001" } });
  must(await withdraw(desk, { order: "1010" }));
  expect(await lastCase(desk)).toMatchObject({ kind: "handoff", order: null });
  expect(await acknowledgements(desk)).toHaveLength(2);
  expect(await desk.db.refund.count()).toBe(0);
});

test("notices are limited by sender and by network address, and need a named country", async () => {
  const desk = await shop();
  const accepted = async (times: number, send: (n: number) => ReturnType<typeof withdraw>) => {
    let count = 0;
    for (let n = 0; n < times; n++) count += Number((await send(n)).ok);
    return count;
  };
  const fromAll = (n: number) => withdraw(desk, {}, { ...VISITOR, client: `client-${n}` });
  expect(await accepted(11, fromAll)).toBe(10);
  expect(await accepted(21, (n) => withdraw(desk, { email: `${n}@example.com` }))).toBe(20);
  desk.clock.advance(HOUR_MS);
  expect((await withdraw(desk)).ok).toBe(true);
  expect(await withdraw(await testDesk())).toMatchObject({ code: "no_withdrawals" });
});

test.runIf(hasServer)("notices sent at once make one case", async () => {
  const desk = await shop({ database: "server" });
  for (const email of [CUSTOMER_EMAIL, STRANGER])
    (await Promise.all([1, 2, 3, 4].map(() => withdraw(desk, { email })))).forEach(must);
  expect([await desk.db.case.count(), await desk.db.refund.count()]).toEqual([2, 1]);
});

test("a message left without signing in goes to staff, who alone learn what fits", async () => {
  const desk = await shop();
  const leave = async (changes: object) => {
    const input = { order: "1001", postcode: "sw1a1aa", message: "It was a gift.", ...changes };
    const sent = { ...input, request_id: randomUUID() };
    for (const _again of [1, 2])
      expect(await leaveMessage(desk, sent, VISITOR)).toEqual({ ok: true, value: null });
    return lastCase(desk);
  };
  const answer = async ({ id }: { id: string }) =>
    must(await runCommand(desk, desk.support, "write", { case_id: id, text: "Thank you." })).mailed;

  const guest = await leave({ email: STRANGER });
  expect(guest).toMatchObject({ order: null, customerWords: "It was a gift." });
  expect(guest.rights.sender).toMatchObject({ unverified: true, order: { postcodeFits: true } });
  expect((await leave({})).customer.email).toBe(CUSTOMER_EMAIL);
  const nobody = await leave({ postcode: "10115" });
  expect(nobody.rights.sender).toMatchObject({ hasAddress: false, order: { postcodeFits: false } });
  const { Case, Mail, Run } = await everyRow((sql) => desk.db.$queryRawUnsafe(sql));
  expect([Case?.length, Mail, Run]).toEqual([3, [], []]);

  expect([await answer(guest), await answer(nobody)]).toEqual([true, false]);
  const link = { case_id: nobody.id, order_id: "#1001" };
  expect(await runCommand(desk, desk.support, "link", link)).toMatchObject({ code: "no_address" });
});
