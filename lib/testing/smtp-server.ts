import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";
import { loopbackCertificate } from "./certificate";

export interface SentMail {
  /** The envelope's recipients. */
  to: string[];
  subject: string;
  text: string;
  messageId: string;
  parsed: ParsedMail;
}

export interface SmtpOptions {
  /** By default, a free one. */
  port?: number;
  /** Addresses that have no mailbox here. */
  unknown?: string[];
  /** Runs once a mail is kept, and holds back the server's "accepted" until it settles. */
  beforeAccepting?(mail: SentMail): Promise<void>;
  /** It then takes mail only after STARTTLS and this password. */
  password?: string;
}

export interface SmtpServer {
  received: SentMail[];
  env: { SMTP_URL: string; MAIL_FROM: string };
  close(): Promise<void>;
}

/** A real SMTP server on loopback. `received` holds every mail that reached it. */
export async function startSmtpServer({
  port = 0,
  unknown = [],
  beforeAccepting,
  password,
}: SmtpOptions = {}): Promise<SmtpServer> {
  const received: SentMail[] = [];
  const { key, cert, query = "" } = password ? loopbackCertificate() : {};
  const login = password ? `desk:${encodeURIComponent(password)}@` : "";
  const server = new SMTPServer({
    key,
    cert,
    disabledCommands: password ? [] : ["AUTH", "STARTTLS"],
    onAuth: (given, _session, done) =>
      given.password === password
        ? done(null, { user: "desk" })
        : done(new Error("Wrong password")),
    disableReverseLookup: true,
    closeTimeout: 1,
    onRcptTo: ({ address }, _session, done) =>
      done(
        unknown.includes(address)
          ? Object.assign(new Error("5.1.1 No such mailbox"), { responseCode: 550 })
          : undefined,
      ),
    onData(stream, session, done) {
      simpleParser(stream)
        .then((parsed) => {
          const { subject = "", text = "", messageId = "" } = parsed;
          const to = session.envelope.rcptTo.map(({ address }) => address);
          const mail = { to, subject, text, messageId, parsed };
          received.push(mail);
          return beforeAccepting?.(mail);
        })
        .then(() => done(), done);
    },
  });
  // A desk that a test kills resets its connection.
  server.on("error", () => {});
  await once(server.listen(port, "127.0.0.1"), "listening");
  return {
    received,
    env: {
      SMTP_URL: `smtp://${login}127.0.0.1:${(server.server.address() as AddressInfo).port}${query}`,
      MAIL_FROM: "desk@example.com",
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
