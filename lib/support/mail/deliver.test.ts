import { expect, test } from "vitest";
import { signInByLink } from "@/lib/access/sign-in";
import { acceptMail } from "@/lib/agent/accept-mail";
import { must } from "@/lib/domain/result";
import { mailWork } from "@/lib/jobs/mail";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { ANSWER, call, refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { mailDesk } from "@/lib/testing/mail-desk";
import { runJobs } from "@/lib/testing/run-jobs";
import { bounceOf, replyTo, sampleMail } from "@/lib/testing/sample-mail";
import { addOrder, addRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import type { SentMail } from "@/lib/testing/smtp-server";
import type { TestDesk } from "@/lib/testing/test-desk";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { runCommand } from "../cases/door";
import { moveToInbox } from "./move-to-inbox";

function marks(mail?: SentMail) {
  return ["auto-submitted", "x-auto-response-suppress"].map((name) =>
    mail?.parsed.headers.get(name),
  );
}

async function answerAsStaff(desk: TestDesk, text: string, command: "ask" | "replyAndClose") {
  const { id } = await desk.db.case.findFirstOrThrow();
  must(await runCommand(desk, desk.support, command, { case_id: id, text }));
  return id;
}

test("all that a run says is one mail: in the thread, in the shop's look, and marked", async () => {
  const settings = { shop: { name: "Kettles <&> Co", colour: "#aa3300" } };
  const script = thenAnswers(refundCall("4412"));
  const { desk, write, sent } = await mailDesk(script, {
    settings,
    smtp: { password: "p@ss:word" },
  });
  await addOrder(desk, { id: "4412" });
  await write({
    subject: "AW: Broken",
    messageId: "<second@example.com>",
    references: "<first@example.com>",
  });
  expect(sent).toHaveLength(1);
  const [mail] = sent;
  expect(mail?.parsed).toMatchObject({
    subject: "Re: Broken",
    from: { value: [{ name: "Kettles <&> Co", address: "desk@example.com" }] },
    inReplyTo: "<second@example.com>",
    references: expect.arrayContaining(["<first@example.com>", "<second@example.com>"]),
    html: expect.stringMatching(/#aa3300.*Kettles &lt;&amp;&gt; Co.*£50\.00/s),
  });
  expect(mail?.text).toContain(`${ANSWER.text}\n(Written by our assistant`);
  expect(mail?.text.match(/£50\.00 for order 4412 is waiting/g)).toHaveLength(1);
  expect(marks(mail)).toEqual(["auto-generated", "All"]);
});

test("how to send the goods back is part of the one answer", async () => {
  const script = thenAnswers(refundCall("4412", { reason: "changed_mind" }));
  const settings = { returns: { address: "1 Sample Street" } };
  const { desk, write, sent } = await mailDesk(script, { settings });
  await addOrder(desk, { id: "4412" });
  await write({ text: "I do not want it after all." });
  expect(sent.map(({ text }) => text.match(/1 Sample Street/g)?.length)).toEqual([1]);
});

test("a mail points to nothing that only the chat shows", async () => {
  const turns = [
    call("cancel_order", { order_id: "1" }),
    ANSWER,
    { raw: { status: 401, body: {} } },
  ];
  const { desk, write, sent } = await mailDesk(turns);
  await addOrder(desk, { id: "1", status: "placed", delivered_at: null });
  await write({ text: "Please cancel it." });
  expect(sent[0]?.text).toContain("Nothing changes until you confirm it");
  expect(sent[0]?.text).not.toContain("card");
  const { conversation_id } = await write();
  const { text } = sent.findLast(({ to }) => to[0] === CUSTOMER_EMAIL) ?? {};
  expect(text).toContain(`use the form at ${desk.config.PUBLIC_URL}/chat?c=${conversation_id}`);
  expect(text).toContain("who will answer by mail");
});

test("a card waits for the rest of its run's answer", async () => {
  const { desk, write, sent } = await mailDesk(async ({ messages }) => {
    if (messages.at(-1)?.role !== "tool") return refundCall("4412");
    await runJobs(desk, mailWork);
    return ANSWER;
  });
  await addOrder(desk, { id: "4412" });
  await write();
  expect(sent).toHaveLength(1);
});

test("two mails that wait get one answer each, in the customer's language", async () => {
  const { desk, work, sent } = await mailDesk();
  await addOrder(desk, { customer: { email: CUSTOMER_EMAIL, locale: "de" } });
  const ids = ["<1@example.com>", "<2@example.com>"];
  for (const messageId of ids)
    await acceptMail(desk, await sampleMail({ messageId, references: ids[0] }));
  await Promise.all([work(), work()]);
  await work();
  expect(sent.map(({ parsed }) => parsed.inReplyTo).sort()).toEqual(ids);
  expect(sent[0]?.text).toContain("Antworten Sie auf diese E-Mail");
});

test("a conversation moves between chat and mail, and is answered where the customer last wrote", async () => {
  const { desk, say, write, work, sent } = await mailDesk(
    thenAnswers(call("hand_off", { summary: "Help" })),
  );
  await addOrder(desk);
  const { conversation_id } = await say("I need a person.");
  await work();
  expect(sent).toEqual([]);
  await answerAsStaff(desk, "Which colour?", "ask");
  await work();
  expect(await write(replyTo(sent[0], "Red."))).toMatchObject({ conversation_id });
  expect(await desk.db.case.findMany()).toMatchObject([{ asideUntil: null }]);
  await answerAsStaff(desk, "A new lid is on its way.", "replyAndClose");
  await work();
  expect(sent.map(marks)).toEqual(Array(2).fill([undefined, undefined]));
  await write(replyTo(sent[1], "One more thing."));
  expect(sent).toHaveLength(3);
  await say("I am here now.", { conversation_id });
  await work();
  expect([sent.length, await desk.db.conversation.count()]).toEqual([3, 1]);
});

test("a decision is one mail in the thread, and says that a machine sent it", async () => {
  const { desk, write, work, sent } = await mailDesk(thenAnswers(refundCall("4412")));
  await addOrder(desk, { id: "4412" });
  await write({ messageId: "<1@example.com>" });
  const { id, version } = await desk.db.refund.findFirstOrThrow();
  must(await rejectRefund(desk, desk.manager, { refund_id: id, version, note: "It works." }));
  await work();
  expect(sent.slice(1)).toMatchObject([
    {
      subject: "Re: My order",
      text: expect.stringContaining("It works."),
      parsed: { inReplyTo: "<1@example.com>" },
    },
  ]);
  expect(marks(sent[1])).toEqual(["auto-generated", "All"]);
});

test("a reply to a notice with no conversation is verified, and another desk's is set aside", async () => {
  const { desk, write, work, sent } = await mailDesk();
  const { id, version } = await addRefund(desk, await addOrder(desk));
  must(await rejectRefund(desk, desk.manager, { refund_id: id, version, note: "It works." }));
  await work();
  await write(replyTo(sent[0], "It does not."));
  expect(await desk.db.conversation.findMany()).toMatchObject([{ unverified: false }]);
  const asOurs =
    sent[1]?.parsed.headerLines.filter(({ key }) => !/^(from|content)/.test(key)) ?? [];
  const fromOtherDesk = `From: ${CUSTOMER_EMAIL}\r\n${asOurs.map(({ line }) => line).join("\r\n")}\r\n\r\nHello`;
  expect(await write(Buffer.from(fromOtherDesk))).toMatchObject({ outcome: "set_aside" });
  expect(sent).toHaveLength(2);
});

test("no mail cancels an order: the customer's click does", async () => {
  const { desk, write, sent } = await mailDesk(
    thenAnswers(call("cancel_order", { order_id: "4412" })),
  );
  const { customerId } = await addOrder(desk, { id: "4412", status: "placed", delivered_at: null });
  await write({ text: "Cancel order 4412." });
  await write(replyTo(sent[0], "Yes, I confirm. Cancel order 4412."));
  expect(await desk.db.orderChange.count({ where: { confirmedAt: { not: null } } })).toBe(0);
  expect(await desk.db.refund.count()).toBe(0);
  const token = /token=([\w-]+)/.exec(sent[1]?.text ?? "")?.[1] ?? "";
  expect(must(await signInByLink(desk, token))).toEqual({ kind: "customer", id: customerId });
  const { id } = await desk.db.orderChange.findFirstOrThrow({ where: { status: "preview" } });
  must(await confirmChange(desk, customerId, id));
});

test("a bounce shows staff that our mail did not arrive, and nothing is sent", async () => {
  const { desk, write, work, sent } = await mailDesk(thenAnswers(refundCall("4412")));
  await addOrder(desk, { id: "4412" });
  await write();
  const caseId = await answerAsStaff(desk, "Could you send a photo?", "ask");
  await work();
  const question = sent[1] as SentMail;
  expect(await write(bounceOf(question, "delayed"))).toMatchObject({ outcome: "set_aside" });
  expect(must(await caseDetail(desk, desk.support, caseId)).undelivered).toBeNull();
  const bounce = await write(bounceOf(question));
  expect(bounce.outcome).toBe("bounce");
  expect(must(await caseDetail(desk, desk.support, caseId))).toMatchObject({
    asideUntil: null,
    undelivered: { why: "It came back: 552 5.2.2 Mailbox is full" },
  });
  expect([sent.length, await desk.db.case.count(), await desk.db.customer.count()]).toEqual([
    2, 1, 1,
  ]);
  expect(await moveToInbox(desk, desk.support, bounce.id)).toMatchObject({ code: "is_bounce" });
});

test("a mail that the server refuses reaches staff too: as a case, or else as an alert", async () => {
  const { desk, write, work, sent } = await mailDesk(undefined, {
    smtp: { unknown: [CUSTOMER_EMAIL] },
  });
  const { id, version } = await addRefund(desk, await addOrder(desk));
  must(await rejectRefund(desk, desk.manager, { refund_id: id, version, note: "It works." }));
  await write();
  await work();
  expect(await desk.db.case.findMany({ where: { closedAt: null } })).toMatchObject([
    { summary: "Our mail to the customer did not arrive" },
  ]);
  expect([await desk.db.alert.findMany(), sent]).toMatchObject([[{ href: "/mail" }], []]);
});
