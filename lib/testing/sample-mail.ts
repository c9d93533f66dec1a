import { randomUUID } from "node:crypto";
import MailComposer from "nodemailer/lib/mail-composer/index.js";
import type { Options } from "nodemailer/lib/mailer/index.js";
import { CUSTOMER_EMAIL } from "./samples";
import type { SentMail } from "./smtp-server";

export type MailParts = Options;

/** The sample customer's, as it travels. */
export function sampleMail(parts: MailParts = {}): Promise<Buffer> {
  return new MailComposer({
    from: `Sample Customer <${CUSTOMER_EMAIL}>`,
    to: "desk@example.com",
    subject: "My order",
    messageId: `<${randomUUID()}@mail.example.com>`,
    ...("html" in parts ? {} : { text: "The kettle came broken." }),
    ...parts,
  })
    .compile()
    .build();
}

/** What a mail program makes of "Reply". */
export function replyTo(mail: SentMail | undefined, words: string): MailParts {
  if (!mail) throw new Error("There is no mail to reply to.");
  const quoted = mail.text.replace(/^/gm, "> ");
  return {
    subject: mail.subject,
    inReplyTo: mail.messageId,
    references: [mail.parsed.references ?? [], mail.messageId].flat(),
    text: `${words}\n\nOn Sat, 26 Dec 2026 at 10:00, Shop <desk@example.com> wrote:\n${quoted}`,
  };
}

/** A delivery report in the form of RFC 3464, as Postfix writes it. */
export function bounceOf(mail: Pick<SentMail, "to" | "messageId">, action = "failed"): Buffer {
  const lines = `Return-Path: <>
From: MAILER-DAEMON@mx.example.com (Mail Delivery System)
Subject: Delivery report
Message-ID: <${randomUUID()}@mx.example.com>
Content-Type: multipart/report; report-type=delivery-status; boundary="part"

--part
Content-Type: text/plain

This is about your mail to <${mail.to[0]}>.
--part
Content-Type: message/delivery-status

Reporting-MTA: dns; mx.example.com

Final-Recipient: rfc822; ${mail.to[0]}
Action: ${action}
Status: 5.2.2
Diagnostic-Code: smtp; 552 5.2.2 Mailbox
    is full
--part
Content-Type: text/rfc822-headers

From: desk@example.com
Message-ID: ${mail.messageId}
--part--
`;
  return Buffer.from(lines.replaceAll("\n", "\r\n"));
}
