import nodemailer, { type Transporter } from "nodemailer";
import addressParser from "nodemailer/lib/addressparser/index.js";
import { parseConnectionUrl } from "nodemailer/lib/shared/index.js";
import type { Config } from "@/lib/domain/config";
import { MAIL_TIMEOUT_MS } from "@/lib/domain/mail-limits";
import { letter } from "./letter";
import type { Mailer } from "./mail";

/** RFC 3834's header, and the one that Exchange reads in its place. */
const AUTOMATIC = { "Auto-Submitted": "auto-generated", "X-Auto-Response-Suppress": "All" };

// Given a `url`, nodemailer drops every option beside it.
function transportTo(url: string): Transporter {
  return nodemailer.createTransport({
    dnsTimeout: MAIL_TIMEOUT_MS,
    connectionTimeout: MAIL_TIMEOUT_MS,
    greetingTimeout: MAIL_TIMEOUT_MS,
    socketTimeout: MAIL_TIMEOUT_MS,
    ...parseConnectionUrl(url),
  });
}

/** Whom the desk's mail is from. The name is empty unless `MAIL_FROM` gives one. */
export function senderOf({ MAIL_FROM, PUBLIC_URL }: Config): { name: string; address: string } {
  const [given] = addressParser(MAIL_FROM ?? "", { flatten: true });
  return given ?? { name: "", address: `refund-desk@${new URL(PUBLIC_URL).hostname}` };
}

export function smtpMailer(config: Config): Mailer | null {
  if (!config.SMTP_URL) return null;
  const { name, address } = senderOf(config);
  const transport = transportTo(config.SMTP_URL);
  return {
    async send({ to, automatic, shop, ...mail }) {
      await transport.sendMail({
        ...mail,
        from: { name: name || (shop?.name ?? ""), address },
        to: { name: "", address: to },
        html: shop && letter(mail.text, shop, config.PUBLIC_URL),
        headers: automatic ? AUTOMATIC : {},
      });
    },
  };
}

/** Connects and signs in, and sends nothing. Throws if the server refuses. */
export async function checkSmtp(url: string): Promise<void> {
  await transportTo(url).verify();
}
