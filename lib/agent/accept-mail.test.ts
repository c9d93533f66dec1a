import { expect, test } from "vitest";
import { POST } from "@/app/api/v1/inbound-mail/route";
import { DAY_MS, HOUR_MS } from "@/lib/domain/clock";
import { MAX_MAIL_BYTES } from "@/lib/domain/mail-limits";
import { must } from "@/lib/domain/result";
import { retentionWork } from "@/lib/jobs/retention";
import { eraseCustomer } from "@/lib/operations/privacy/erase-customer";
import { applyStandingApprovals } from "@/lib/refunds/standing-approvals/apply";
import { runCommand } from "@/lib/support/cases/door";
import { moveToInbox } from "@/lib/support/mail/move-to-inbox";
import { refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { callRoute } from "@/lib/testing/call-route";
import { everyRow } from "@/lib/testing/every-row";
import { mailDesk } from "@/lib/testing/mail-desk";
import { runJobs } from "@/lib/testing/run-jobs";
import { bounceOf, replyTo, sampleMail } from "@/lib/testing/sample-mail";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { addLateOrder, addStandingApproval } from "@/lib/testing/standing-approvals";
import type { TestDesk } from "@/lib/testing/test-desk";
import { transcript } from "@/lib/views/inbox/case-transcript";
import { acceptMail } from "./accept-mail";

const OTHER = "other@example.com";
const VOUCHED = { "Authentication-Results": "mx.shop.example; dmarc=pass header.from=example.com" };
const env = { MAIL_AUTHSERV_ID: "mx.shop.example" };

const openCases = (desk: TestDesk) =>
  desk.db.case.findMany({ where: { closedAt: null }, orderBy: { id: "asc" } });

const everything = async (desk: TestDesk) =>
  JSON.stringify(await everyRow((sql) => desk.db.$queryRawUnsafe(sql)));

test("a forwarded mail is taken once, also when its copies come together", async () => {
  const { desk, work, sent } = await mailDesk();
  await addOrder(desk);
  const post = (body: unknown) => callRoute(desk, POST, { as: desk.support, body });
  const raw = await sampleMail({ subject: "Order 4412" });
  const [first, ...repeats] = await Promise.all([post(raw), post(raw), post(raw)]);
  await work();
  expect(first).toMatchObject({ status: 200, body: { outcome: "accepted" } });
  expect([...repeats, await post(raw)]).toEqual([first, first, first]);
  expect(await desk.db.run.findMany()).toMatchObject([{ byMail: true }]);
  expect(await desk.db.message.findMany({ where: { author: "customer" } })).toMatchObject([
    { text: "Order 4412\n\nThe kettle came broken." },
  ]);
  expect(sent).toHaveLength(1);
  expect([await post(""), await post({ raw: "x" })]).toMatchObject([
    { status: 400 },
    { status: 400 },
  ]);
});

test("a request is paid by a standing approval only if its sender is verified", async () => {
  let orderId = "";
  const script = thenAnswers(() => refundCall(orderId, { reason: "late" }));
  const { desk, write, sent } = await mailDesk(script, { env });
  await addStandingApproval(desk);
  const ask = async (mail: Parameters<typeof write>[0]) => {
    orderId = (await addLateOrder(desk)).id;
    await write(mail);
    await applyStandingApprovals(desk);
    const { status, unverified } = await desk.db.refund.findFirstOrThrow({ where: { orderId } });
    return [status, unverified];
  };
  const text = "It came late.";
  const forged = { text, messageId: "<first@forger.example>", replyTo: OTHER, cc: OTHER };
  expect(await ask(forged)).toEqual(["pending", true]);
  expect(await ask({ text, references: forged.messageId })).toEqual(["pending", true]);
  const guessed = sent[0]?.messageId.replace(/\.\w{24}@/, `.${"0".repeat(24)}@`);
  expect(await ask({ text, inReplyTo: guessed })).toEqual(["pending", true]);
  expect(await ask({ text, headers: VOUCHED })).toEqual(["approved", false]);
  expect(await ask(replyTo(sent[0], text))).toEqual(["approved", false]);
  expect(await desk.db.refund.count({ where: { status: "pending" } })).toBe(3);
  expect(new Set(sent.flatMap(({ to }) => to))).toEqual(new Set([CUSTOMER_EMAIL]));
});

test("a verified reply does not vouch for an unverified mail that has yet to be worked", async () => {
  const { desk, write, sent } = await mailDesk();
  await addOrder(desk);
  await write({ messageId: "<first@example.com>" });
  await acceptMail(desk, await sampleMail({ references: "<first@example.com>" }));
  await acceptMail(desk, await sampleMail(replyTo(sent[0], "That was not me.")));
  expect(await desk.db.conversation.findMany()).toMatchObject([{ unverified: true }]);
});

test("any id in References finds the thread, but only for that thread's customer", async () => {
  const { desk, write, sent } = await mailDesk();
  await addOrder(desk);
  await addOrder(desk, { customer: { email: OTHER } });
  const { conversation_id } = await write({ messageId: "<first@example.com>" });
  const outlook = "<colleague@outlook.example>";
  for (const known of ["<first@example.com>", sent[0]?.messageId ?? ""]) {
    const afterColleague = { inReplyTo: outlook, references: [known, outlook] };
    expect(await write(afterColleague)).toMatchObject({ conversation_id });
  }
  const quoting = await write({ ...replyTo(sent[0], "Me too."), from: OTHER });
  const theirs = await desk.db.conversation.findFirstOrThrow({
    where: { customer: { email: OTHER } },
  });
  expect(theirs).toMatchObject({ id: quoting.conversation_id, unverified: true });
  expect(theirs.id).not.toBe(conversation_id);
});

test("a stranger gets a case that staff can link, no run and no facts", async () => {
  const { desk, write, sent } = await mailDesk(undefined, { env });
  await addOrder(desk, { id: "4412" });
  const text = "Where is order 4412?";
  await write({ from: "forged@elsewhere.example", text });
  expect(sent).toEqual([]);
  await write({ from: OTHER, text, headers: VOUCHED, attachments: [{ content: SAMPLE_PHOTO }] });
  await write({ from: OTHER, ...replyTo(sent[0], "AB1 2CD") });
  expect(sent).toMatchObject([
    { to: [OTHER], text: expect.not.stringMatching(/4412|Kettle|50\.00/) },
  ]);
  expect(await desk.db.run.count()).toBe(0);
  const cases = await openCases(desk);
  const stranger = { orderId: null, summary: expect.stringContaining("no orders") };
  expect(cases).toMatchObject([stranger, stranger]);
  must(
    await runCommand(desk, desk.support, "link", { case_id: cases[1]?.id ?? "", order_id: "4412" }),
  );
  expect(await write({ from: OTHER, text })).toMatchObject({ outcome: "accepted" });
});

test("a stranger's mails make one case while it is open, and those with no sender never join", async () => {
  const { desk, write, sent } = await mailDesk(undefined, { env });
  const stranger = { from: OTHER, headers: VOUCHED };
  const { conversation_id } = await write(stranger);
  expect(await write({ ...stranger, subject: "Order 4412" })).toMatchObject({ conversation_id });
  const [open, ...others] = await openCases(desk);
  expect([others, sent.length]).toEqual([[], 1]);
  expect(await desk.db.message.count({ where: { text: { startsWith: "Order 4412\n" } } })).toBe(1);

  must(await runCommand(desk, desk.support, "close", { case_id: open?.id ?? "" }));
  expect(await write(stranger)).not.toMatchObject({ conversation_id });
  for (const words of ["One", "Two"]) await write(Buffer.from(`Subject: Hello\r\n\r\n${words}`));
  expect(await openCases(desk)).toHaveLength(3);
});

test("photos are kept under the chat's limits, and the rest is named", async () => {
  const { desk, write, sent } = await mailDesk();
  await addOrder(desk);
  const photo = (extraBytes: number) => ({
    filename: `${extraBytes}.png`,
    content: Buffer.concat([SAMPLE_PHOTO, Buffer.alloc(extraBytes)]),
  });
  const svg = { filename: "drawing.png", content: "<svg onload='alert(1)'/>" };
  const { conversation_id } = await write({ attachments: [photo(0), svg, photo(5_000_000)] });
  expect(await desk.db.attachment.count()).toBe(1);
  expect(sent).toMatchObject([{ text: expect.stringContaining("could not keep every file") }]);
  const attachments = Array.from({ length: 21 }, (_none, at) => photo(at));
  await write({ ...replyTo(sent[0], "More"), attachments });
  expect(await desk.db.attachment.count()).toBe(20);
  const { lines } = must(await transcript(desk.db, conversation_id ?? ""));
  expect(lines.flatMap(({ mail }) => mail?.notes ?? [])).toEqual([
    expect.stringMatching(/drawing\.png: .*not a photo.*\n.*5000000\.png: It is over 5 MB/),
    "Not kept: 20.png: A conversation holds at most 20 photos.",
  ]);
});

test("a mail that is too large, too long or unreadable reaches staff with the reason", async () => {
  const { desk, write, sent } = await mailDesk();
  await addOrder(desk);
  const body = Buffer.concat([await sampleMail(), Buffer.alloc(MAX_MAIL_BYTES, "a")]);
  expect(await callRoute(desk, POST, { as: desk.support, body })).toMatchObject({ status: 200 });
  await write({ text: `${"It broke. ".repeat(500)}The end.` });
  await write(Buffer.from([0, 255, 254]));
  expect((await openCases(desk)).map(({ summary }) => summary)).toEqual([
    expect.stringContaining("the limit is 25 MB"),
    expect.stringContaining("the limit is 4000 characters"),
    expect.stringContaining("could not be read"),
  ]);
  expect(await desk.db.receivedMail.count({ where: { text: { endsWith: "The end." } } })).toBe(1);
  expect([await desk.db.run.count(), sent.length]).toEqual([0, 2]);
});

test("a holiday notice is kept, starts no run and gets no answer", async () => {
  const { desk, write, work, sent } = await mailDesk();
  await addOrder(desk);
  await write();
  const headers = { "Auto-Submitted": "auto-replied" };
  const { id, outcome } = await write({ ...replyTo(sent[0], "I am away."), headers });
  expect([outcome, sent.length, await desk.db.run.count()]).toEqual(["set_aside", 1, 1]);
  expect(await openCases(desk)).toEqual([]);

  const moved = must(await moveToInbox(desk, desk.support, id));
  expect(must(await moveToInbox(desk, desk.support, id))).toEqual(moved);
  await work();
  expect([await openCases(desk), sent.length]).toMatchObject([[moved], 1]);
});

test("a cap ends a loop that no header shows, in one case", async () => {
  const { desk, write, sent } = await mailDesk();
  await addOrder(desk);
  for (let turn = 0; turn < 13; turn++) await write({ text: "Thank you for your mail." });
  expect([sent.length, await desk.db.run.count()]).toEqual([10, 10]);
  expect(await openCases(desk)).toMatchObject([
    { summary: expect.stringContaining("more than 10") },
  ]);
  desk.clock.advance(HOUR_MS);
  await write();
  expect(sent).toHaveLength(11);
});

test("erasure and retention remove mail, and a late copy does not bring it back", async () => {
  const { desk, write } = await mailDesk(undefined, {
    settings: { retention: { transcript_days: 7 } },
  });
  for (const email of [CUSTOMER_EMAIL, OTHER]) await addOrder(desk, { customer: { email } });
  const raw = await sampleMail({ subject: "marmalade", text: "marmalade" });
  await write(raw);
  await write({ text: "marmalade", headers: { Precedence: "bulk" } });
  await write(bounceOf({ to: [CUSTOMER_EMAIL], messageId: "<mail_gone@desk>" }));
  await write({ from: OTHER, subject: "porridge", text: "porridge" });
  await write({ from: "news@example.com", text: "porridge", headers: { Precedence: "bulk" } });
  must(await eraseCustomer(desk, desk.admin, CUSTOMER_EMAIL));
  await write(raw);
  expect(await everything(desk)).not.toMatch(/marmalade|customer@example/);
  expect(await everything(desk)).toContain("porridge");
  desk.clock.advance(8 * DAY_MS);
  await runJobs(desk, retentionWork);
  expect(await everything(desk)).not.toContain("porridge");
});
