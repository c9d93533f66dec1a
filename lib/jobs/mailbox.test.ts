import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { SERVICE_CHECKS } from "@/lib/cli/service-checks";
import type { Desk } from "@/lib/desk/desk";
import { DAY_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { MAX_MAIL_BYTES } from "@/lib/domain/mail-limits";
import { must } from "@/lib/domain/result";
import { testMailServer } from "@/lib/operations/setup/service-tests";
import { imapMailbox } from "@/lib/providers/mail/imap";
import type { Mailbox } from "@/lib/providers/mail/mail";
import { smtpMailer } from "@/lib/providers/mail/smtp";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { runCommand } from "@/lib/support/cases/door";
import { refundCall, thenAnswers } from "@/lib/testing/agent-desk";
import { type Dovecot, hasDovecot, startDovecot } from "@/lib/testing/dovecot";
import { mailDesk } from "@/lib/testing/mail-desk";
import { runJobs } from "@/lib/testing/run-jobs";
import { replyTo, sampleMail } from "@/lib/testing/sample-mail";
import { SAMPLE_PHOTO } from "@/lib/testing/sample-photo";
import { addOrder, CUSTOMER_EMAIL } from "@/lib/testing/samples";
import { StripeStandIn } from "@/lib/testing/stripe-stand-in";
import { serveStripe } from "@/lib/testing/stripe-wire";
import { caseDetail } from "@/lib/views/inbox/case-detail";
import { setupSteps } from "@/lib/views/settings/setup-steps";
import { mailboxWork } from "./mailbox";
import { payoutsWork } from "./payouts";

const look = (desk: Desk) => runJobs(desk, mailboxWork);
const mailAbout = (subject: string, date?: Date) => sampleMail({ subject, date });
const daysAgo = (days: number) => later(new Date(), -days * DAY_MS);

async function subjects({ db }: Desk) {
  return (await db.receivedMail.findMany({ orderBy: { id: "asc" } })).map(({ subject }) => subject);
}

describe.skipIf(!hasDovecot)("with Dovecot", () => {
  let dovecot: Dovecot;
  beforeAll(async () => {
    dovecot = await startDovecot();
    return dovecot.destroy;
  });

  async function connected(...[script, options]: Parameters<typeof mailDesk>) {
    const mailbox = await dovecot.newMailbox();
    const smtp = { password: "p@ss:word" };
    const env = { IMAP_URL: mailbox.url, ...options?.env };
    return { mailbox, ...(await mailDesk(script, { ...options, smtp, env })) };
  }

  test("old mail is never taken and new mail once, also after the mailbox is rebuilt", async () => {
    const { desk, mailbox } = await connected();
    const old = [await mailAbout("Ancient", daysAgo(400)), await mailAbout("Recent")];
    await mailbox.add(old[0] ?? "", daysAgo(400));
    await mailbox.add(old[1] ?? "", later(desk.clock.now(), -2000));
    await look(desk);
    const first = await mailAbout("First", daysAgo(90));
    await mailbox.add(first);
    await mailbox.add(await mailAbout("Moved in from the archive"), daysAgo(5));
    await look(desk);
    expect([await subjects(desk), await mailbox.unseen()]).toEqual([["First"], 4]);

    await mailbox.rebuild([await mailAbout("Second"), ...old, first]);
    await look(desk);
    await mailbox.add(await mailAbout("Third"));
    await look(desk);
    expect(await subjects(desk)).toEqual(["First", "Second", "Third"]);
  });

  test("a crash between storing a mail and counting it, or a second process, doubles nothing", async () => {
    const { desk, mailbox } = await connected();
    await look(desk);
    for (const subject of ["One", "Two", "Three"]) await mailbox.add(await mailAbout(subject));
    const other = { ...desk, mailbox: imapMailbox(mailbox.startTlsUrl) };
    onTestFinished(other.mailbox.close);
    await Promise.all([look(desk), look(other)]);
    await desk.db.mailbox.updateMany({ data: { lastUid: 0 } });
    await look(other);
    expect(await subjects(desk)).toEqual(["One", "Two", "Three"]);
    expect(await desk.db.mailbox.findMany()).toMatchObject([{ lastUid: 3n, lastError: null }]);
  });

  test("a mail that is too large or unreadable holds up no other", async () => {
    const { desk, mailbox } = await connected();
    await addOrder(desk);
    await look(desk);
    await mailbox.add(
      Buffer.concat([await mailAbout("Large"), Buffer.alloc(MAX_MAIL_BYTES, "a\r\n")]),
    );
    await mailbox.add("Not a mail at all");
    await mailbox.add(await mailAbout("Ordinary"));
    await look(desk);
    expect(await desk.db.receivedMail.findMany({ orderBy: { id: "asc" } })).toMatchObject([
      { from: CUSTOMER_EMAIL, subject: "Large", problem: expect.stringContaining("25 MB") },
      { from: null, problem: expect.stringContaining("could not be read") },
      { subject: "Ordinary", problem: null },
    ]);
    expect([await desk.db.case.count(), await desk.db.run.count()]).toEqual([2, 1]);
  });

  test("a server that goes away in the middle loses no mail, and managers are told", async () => {
    const { desk, mailbox } = await connected();
    await look(desk);
    await mailbox.add(await mailAbout("Waiting"));
    const real = desk.mailbox as Mailbox;
    const read: Mailbox["read"] = (...mail) => dovecot.stop().then(() => real.read(...mail));
    await look({ ...desk, mailbox: { ...real, read } });
    desk.clock.advance(20 * MINUTE_MS);
    await look(desk);
    expect(await desk.db.alert.findMany()).toMatchObject([{ kind: "mailbox_unread" }]);
    expect((await setupSteps(desk)).mail.summary).toContain("Check IMAP_URL");
    await dovecot.start();
    await look(desk);
    expect(await subjects(desk)).toEqual([]);
    desk.clock.advance(5 * MINUTE_MS);
    await look(desk);
    expect(await subjects(desk)).toEqual(["Waiting"]);
    expect((await setupSteps(desk)).mail.summary).toContain("The desk reads help");
  });

  test("set-up and doctor try both servers, and name what failed", async () => {
    const { desk, mailbox } = await connected();
    expect(must(await testMailServer(desk, desk.manager)).summary).toContain("mailbox can be read");
    const faults = [
      [mailbox.url.replace("word", "wrong"), /refused the user or the password/],
      [mailbox.url.replace("Support", "Missing"), /no folder named Missing/],
      [mailbox.url.replace(/\?.*/, ""), /self.signed certificate/],
      [mailbox.startTlsUrl.replace(/\?.*/, ""), /self.signed certificate/],
    ] as const;
    for (const [url, cause] of faults) {
      const found = await SERVICE_CHECKS.Mailbox?.({ ...desk, mailbox: imapMailbox(url) });
      expect(found).toEqual({ state: "FAIL", text: expect.stringMatching(cause) });
      expect(found?.text).not.toMatch(/ss(:|%3A)wr?o/);
    }
    const config = { ...desk.config, SMTP_URL: desk.config.SMTP_URL?.replace("word@", "wrong@") };
    const broken = {
      ...desk,
      config,
      mail: smtpMailer(config),
      mailbox: imapMailbox(faults[1][0]),
    };
    expect(await testMailServer(broken, desk.manager)).toMatchObject({
      message: expect.stringMatching(/Wrong password.*SMTP_URL.*no folder.*IMAP_URL/),
    });
    expect((await SERVICE_CHECKS.Mail?.(broken))?.text).toMatch(/Wrong password.*SMTP_URL/);
  });

  test("a case is carried wholly by mail, photo included, from the first message to paid", async () => {
    const stripe = new StripeStandIn({ now: () => new Date() });
    const wire = await serveStripe((call) => stripe.answer(call));
    onTestFinished(wire.close);
    const options = { env: wire.env, settings: { approval: { undo_seconds: 0 } } };
    const { desk, mailbox, work, sent } = await connected(thenAnswers(refundCall("4412")), options);
    const reference = stripe.addPayment({ amount: 5000, currency: "gbp" });
    await addOrder(desk, { id: "4412", payment: { provider: "stripe", reference } });
    const write = async (mail: Parameters<typeof sampleMail>[0]) => {
      await mailbox.add(await sampleMail(mail));
      await look(desk);
      await work();
    };
    await look(desk);

    await write({ subject: "Order 4412", messageId: "<first@example.com>" });
    const { id: case_id } = await desk.db.case.findFirstOrThrow();
    must(
      await runCommand(desk, desk.support, "ask", {
        case_id,
        text: "A photo, please?",
      }),
    );
    await work();
    await write({ ...replyTo(sent[1], "Here it is."), attachments: [{ content: SAMPLE_PHOTO }] });
    const detail = must(await caseDetail(desk, desk.manager, case_id));
    expect(detail).toMatchObject({ asideUntil: null, photoIds: [expect.any(String)] });
    expect(JSON.stringify(detail.entries)).toContain('"text":"Here it is."');

    const { id, version } = await desk.db.refund.findFirstOrThrow();
    must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
    await work();
    await runJobs(desk, payoutsWork);
    await work();
    expect(stripe.refunds).toMatchObject([{ amount: 5000 }]);
    const news = ["is waiting", "A photo, please?", "is approved", "has been paid"];
    expect(sent).toMatchObject(
      news.map((words) => ({
        to: [CUSTOMER_EMAIL],
        subject: "Re: Order 4412",
        text: expect.stringContaining(words),
        parsed: { references: expect.arrayContaining(["<first@example.com>"]) },
      })),
    );
    expect(await desk.db.case.findMany()).toMatchObject([{ closedAt: expect.any(Date) }]);
  });
});
