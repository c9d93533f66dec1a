import { once } from "node:events";
import { createServer, type Socket } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { mailCustomerLink } from "@/lib/access/customer-links";
import { signInByLink } from "@/lib/access/sign-in";
import type { Desk } from "@/lib/desk/desk";
import { queueMail } from "@/lib/desk/outbox/mail";
import { sendMail } from "@/lib/desk/outbox/send-mail";
import { DAY_MS, MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import { must } from "@/lib/domain/result";
import { checkSmtp } from "@/lib/providers/mail/smtp";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { rejectRefund } from "@/lib/refunds/reject-refund";
import { undoApproval } from "@/lib/refunds/undo-approval";
import { fakeClock } from "@/lib/testing/fake-clock";
import { freePort } from "@/lib/testing/loopback";
import { runJobs } from "@/lib/testing/run-jobs";
import { addOrder, addRefund, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { type SmtpOptions, startSmtpServer } from "@/lib/testing/smtp-server";
import { hasServer, testDesk } from "@/lib/testing/test-desk";
import { mailWork } from "./mail";

const database = hasServer ? "server" : "embedded";

async function smtpServer(options?: SmtpOptions) {
  const smtp = await startSmtpServer(options);
  onTestFinished(smtp.close);
  return smtp;
}

async function mailingDesk(options?: SmtpOptions) {
  const smtp = await smtpServer(options);
  return {
    smtp,
    desk: await testDesk({
      database,
      env: smtp.env,
      settings: { approval: { undo_seconds: 3600 } },
    }),
  };
}

async function queue(desk: Desk, text = "Sample text") {
  await desk.db.$transaction((tx) =>
    queueMail(desk, tx, { key: "sample", to: CUSTOMER_EMAIL, subject: "Sample", text }),
  );
  return (await desk.db.mail.findUniqueOrThrow({ where: { key: "sample" } })).id;
}

test("each decision is mailed once, and an approval that was undone is not", async () => {
  const { desk, smtp } = await mailingDesk();
  const ask = async (id: string) => ({
    refund_id: (await addRefund(desk, await addOrder(desk, { id }))).id,
    version: 1,
  });
  must(await approveRefund(desk, desk.manager, await ask("A")));
  must(await rejectRefund(desk, desk.manager, { ...(await ask("B")), note: "It was used." }));
  const undone = must(await approveRefund(desk, desk.manager, await ask("C")));
  await runJobs(desk, mailWork);
  must(await undoApproval(desk, desk.manager, { refund_id: undone.id, version: undone.version }));
  for (const _turn of [1, 2]) {
    desk.clock.advance(DAY_MS);
    await runJobs(desk, mailWork);
  }
  expect(smtp.received).toMatchObject([
    {
      to: [CUSTOMER_EMAIL],
      text: expect.stringContaining(
        "£50.00 for order B was turned down. The reason given: It was used.",
      ),
    },
    { to: [CUSTOMER_EMAIL], text: expect.stringContaining("£50.00 for order A is approved") },
  ]);
});

test("a job that comes twice, or to two workers at once, sends one mail", async () => {
  const { desk, smtp } = await mailingDesk();
  const id = await queue(desk);
  await Promise.all([sendMail(desk, id), sendMail(desk, id), runJobs(desk, mailWork)]);
  desk.clock.advance(DAY_MS);
  await sendMail(desk, id);
  expect(smtp.received).toHaveLength(1);
});

test("a slow server is not taken for a dead worker", async () => {
  let accept = () => {};
  const { desk, smtp } = await mailingDesk({
    beforeAccepting: () => new Promise((resolve) => (accept = resolve)),
  });
  const id = await queue(desk);
  const sending = sendMail(desk, id);
  await vi.waitFor(() => expect(smtp.received).toHaveLength(1), 10_000);
  desk.clock.advance(MINUTE_MS);
  await vi.waitFor(
    async () =>
      expect(await desk.db.mail.count({ where: { retryAt: { gt: desk.clock.now() } } })).toBe(1),
    10_000,
  );
  await runJobs(desk, mailWork);
  accept();
  await sending;
  expect(smtp.received).toHaveLength(1);
});

test.each([
  ["before the server has the mail, it arrives once", false, 1],
  ["just after the server took it, it goes again under the same Message-ID", true, 2],
])("if a worker dies %s", async (_when, reachesServer, copies) => {
  const { desk, smtp } = await mailingDesk();
  const id = await queue(desk);
  await new Promise<void>((died) => {
    const send: NonNullable<Desk["mail"]>["send"] = async (mail) => {
      if (reachesServer) await desk.mail?.send(mail);
      died();
      await new Promise(() => {});
    };
    void sendMail({ ...desk, clock: fakeClock(desk.clock.now()), mail: { send } }, id);
  });
  await runJobs(desk, mailWork);
  expect(smtp.received).toHaveLength(copies - 1);
  desk.clock.advance(31 * SECOND_MS);
  await runJobs(desk, mailWork);
  expect(smtp.received.map(({ messageId }) => messageId)).toEqual(
    Array(copies).fill(`<${id}@127.0.0.1>`),
  );
});

test("while the server is down a mail waits and managers are alerted, and then it arrives once", async () => {
  const port = await freePort();
  const desk = await testDesk({ database, env: { SMTP_URL: `smtp://127.0.0.1:${port}` } });
  await queue(desk);
  await runJobs(desk, mailWork);
  expect(await desk.db.alert.count()).toBe(0);
  desk.clock.advance(20 * MINUTE_MS);
  await runJobs(desk, mailWork);
  expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "mail_stuck" }]);

  const smtp = await smtpServer({ port });
  for (const _turn of [1, 2]) {
    desk.clock.advance(5 * MINUTE_MS);
    await runJobs(desk, mailWork);
  }
  expect(smtp.received.filter(({ subject }) => subject === "Sample")).toHaveLength(1);
});

test("a mailbox that does not exist is tried once, and its link is not kept", async () => {
  const { desk } = await mailingDesk({ unknown: [CUSTOMER_EMAIL] });
  await queue(desk, "http://127.0.0.1/sign-in/link?token=sample-token");
  await runJobs(desk, mailWork);
  desk.clock.advance(DAY_MS);
  await runJobs(desk, mailWork);
  expect(await desk.db.mail.findMany()).toMatchObject([
    {
      attempts: 1,
      sentAt: null,
      lastError: expect.stringContaining("No such mailbox"),
      text: expect.not.stringContaining("sample-token"),
    },
  ]);
});

test("a mailed link signs in once, and the sent row no longer holds it", async () => {
  const { desk, smtp } = await mailingDesk();
  const { customerId } = await addOrder(desk);
  must(await mailCustomerLink(desk, { email: CUSTOMER_EMAIL, client: "127.0.0.1" }));
  await runJobs(desk, mailWork);
  const token = /token=(\S+)/.exec(smtp.received[0]?.text ?? "")?.[1] ?? "";
  expect(JSON.stringify(await desk.db.mail.findMany())).not.toContain(token);
  expect(must(await signInByLink(desk, token))).toEqual({ kind: "customer", id: customerId });
  expect(await signInByLink(desk, token)).toMatchObject({ code: "bad_link" });
});

test("a send that stalls holds up no other mail", async () => {
  let accept = () => {};
  const stalled = new Promise<void>((resolve) => (accept = resolve));
  const { desk, smtp } = await mailingDesk({
    beforeAccepting: async ({ subject }) => (subject === "Sample" ? stalled : undefined),
  });
  await queue(desk);
  const firstTurn = runJobs(desk, mailWork);
  await vi.waitFor(() => expect(smtp.received).toHaveLength(1), 10_000);
  desk.clock.advance(SECOND_MS);
  await firstTurn;
  await queueMail(desk, desk.db, { key: "next", to: CUSTOMER_EMAIL, subject: "Next", text: "" });
  await runJobs(desk, mailWork);
  const sent = () => desk.db.mail.count({ where: { sentAt: { not: null } } });
  expect(await sent()).toBe(1);
  accept();
  await mailWork.drain?.(desk);
  expect(await sent()).toBe(2);
});

test("a server that never speaks is given up after 20 seconds", async () => {
  const port = await freePort();
  const server = createServer().listen(port, "127.0.0.1");
  await once(server, "listening");
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const checked = checkSmtp(`smtp://127.0.0.1:${port}`).catch((fault) => fault.code);
  const [socket] = (await once(server, "connection")) as [Socket];
  onTestFinished(() => void socket.destroy());
  server.close();
  await new Promise(setImmediate);
  vi.advanceTimersByTime(20 * SECOND_MS);
  expect(await checked).toBe("ETIMEDOUT");
});
