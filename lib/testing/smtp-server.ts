import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface ReceivedMail {
  /** The envelope's recipients. */
  to: string[];
  subject: string;
  text: string;
  messageId: string;
}

export interface SmtpOptions {
  /** By default, a free one. */
  port?: number;
  /** Addresses that have no mailbox here. */
  unknown?: string[];
  /** Runs once a mail is kept, and holds back the server's "accepted" until it settles. */
  beforeAccepting?(): Promise<void>;
}

export interface SmtpServer {
  received: ReceivedMail[];
  env: { SMTP_URL: string; MAIL_FROM: string };
  close(): Promise<void>;
}

/** A real SMTP server on loopback. `received` holds every mail that reached it. */
export async function startSmtpServer({
  port = 0,
  unknown = [],
  beforeAccepting,
}: SmtpOptions = {}): Promise<SmtpServer> {
  const received: ReceivedMail[] = [];
  const server = new SMTPServer({
    disabledCommands: ["AUTH", "STARTTLS"],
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
        .then(({ subject = "", text = "", messageId = "" }) => {
          received.push({
            to: session.envelope.rcptTo.map(({ address }) => address),
            subject,
            text,
            messageId,
          });
          return beforeAccepting?.();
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
      SMTP_URL: `smtp://127.0.0.1:${(server.server.address() as AddressInfo).port}`,
      MAIL_FROM: "desk@example.com",
    },
    close: () => new Promise((resolve) => server.close(resolve)),
  };
}
