import nodemailer from "nodemailer";
import type { Config } from "@/lib/domain/config";
import type { Mailer } from "./mail";

const TIMEOUT_MS = 20_000;

export function smtpMailer({ SMTP_URL: url, MAIL_FROM, PUBLIC_URL }: Config): Mailer | null {
  if (!url) return null;
  const domain = new URL(PUBLIC_URL).hostname;
  const from = MAIL_FROM ?? `refund-desk@${domain}`;
  const transport = nodemailer.createTransport({
    url,
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return {
    async send({ id, to, subject, text }) {
      await transport.sendMail({
        from,
        to: { name: "", address: to },
        subject,
        text,
        messageId: `<${id}@${domain}>`,
      });
    },
  };
}

/** Connects and signs in, and sends nothing. Throws if the server refuses. */
export async function checkSmtp(url: string): Promise<void> {
  await nodemailer
    .createTransport({
      url,
      connectionTimeout: TIMEOUT_MS,
      greetingTimeout: TIMEOUT_MS,
      socketTimeout: TIMEOUT_MS,
    })
    .verify();
}
