import type { Mail } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { DAY_MS, heartbeat, later, MINUTE_MS, SECOND_MS, utcDay } from "@/lib/domain/clock";
import { clip, span, storable } from "@/lib/domain/words";
import type { Mailer } from "@/lib/providers/mail/mail";
import { raiseAlert } from "./alerts";
import { threadHeaders } from "./threading";

const LEASE_MS = 30 * SECOND_MS;
const FIRST_RETRY_MS = 2 * SECOND_MS;
const SLOWEST_RETRY_MS = 5 * MINUTE_MS;
const ALERT_AFTER_MS = 15 * MINUTE_MS;
const GIVE_UP_AFTER_MS = 3 * DAY_MS;

/** A link signs someone in, so the row keeps it no longer than the mail needs it. */
export function withoutLinks(text: string): string {
  return text.replace(/([?&]token=)[\w-]+/g, "$1(removed)");
}

/** Null when the mail is finished, dropped, not yet due again, or in another worker's hands. */
async function claim(desk: Desk, id: string): Promise<Mail | null> {
  const now = desk.clock.now();
  const [mail] = await desk.db.mail.updateManyAndReturn({
    where: {
      id,
      sentAt: null,
      givenUpAt: null,
      OR: [{ retryAt: null }, { retryAt: { lte: now } }],
    },
    data: { retryAt: later(now, LEASE_MS), attempts: { increment: 1 } },
  });
  return mail ?? null;
}

/** Renews the lease meanwhile, so that a slow server does not look like a dead worker. */
async function sendUnderLease(desk: Desk, mailer: Mailer, mail: Mail): Promise<void> {
  const { id, to, subject, text, automatic, customerId } = mail;
  const shop = customerId ? (await currentSettings(desk.db)).shop : undefined;
  let renewal: Promise<unknown> = Promise.resolve();
  const cancel = heartbeat(desk.clock, LEASE_MS / 3, () => {
    renewal = renewal
      .then(() =>
        desk.db.mail.updateMany({
          where: { id, sentAt: null },
          data: { retryAt: later(desk.clock.now(), LEASE_MS) },
        }),
      )
      .catch((fault) => desk.log.warn({ fault, mail: id }, "a mail's lease was not renewed"));
  });
  try {
    await mailer.send({ to, subject, text, automatic, shop, ...threadHeaders(desk, mail) });
  } finally {
    cancel();
    await renewal;
  }
}

async function recordFailure(desk: Desk, mail: Mail, fault: unknown): Promise<void> {
  const {
    message,
    command,
    responseCode = 0,
  } = fault as Error & { command?: string; responseCode?: number };
  const now = desk.clock.now();
  const waitedMs = now.getTime() - mail.createdAt.getTime();
  // Other 5xx answers, such as a wrong password or a barred relay, can be put right on our side.
  const noSuchMailbox =
    command === "RCPT TO" && responseCode >= 500 && /\b5\.[12]\.\d/.test(message);
  const next =
    noSuchMailbox || waitedMs >= GIVE_UP_AFTER_MS
      ? { givenUpAt: now, retryAt: null, text: withoutLinks(mail.text) }
      : {
          retryAt: later(
            now,
            Math.min(FIRST_RETRY_MS * 2 ** (mail.attempts - 1), SLOWEST_RETRY_MS),
          ),
        };
  desk.log.warn(
    { mail: mail.id, command, responseCode, givenUp: next.retryAt === null },
    "a mail was not sent",
  );
  await desk.db.$transaction(async (tx) => {
    await tx.mail.updateMany({
      where: { id: mail.id, sentAt: null },
      data: { lastError: clip(storable(message), 500), ...next },
    });
    if (noSuchMailbox || mail.attempts === 1 || waitedMs < ALERT_AFTER_MS) return;
    const answer = responseCode ? `answers ${responseCode}` : "cannot be reached";
    const text = `Mail is not going out: the server in SMTP_URL ${answer}, and one mail has waited ${span(waitedMs)}.`;
    await raiseAlert(desk, tx, {
      key: `mail_stuck:${utcDay(now)}`,
      kind: "mail_stuck",
      text,
      href: "/settings/chat",
    });
  });
}

/**
 * One attempt at one mail. SMTP cannot be asked whether it has a mail, so if the process dies
 * between the server's "accepted" and our note of it, the mail goes again, under the same
 * Message-ID, rather than never.
 */
export async function sendMail(desk: Desk, id: string, onLeased?: () => void): Promise<void> {
  const mail = desk.mail && (await claim(desk, id));
  if (!desk.mail || !mail) return;
  onLeased?.();
  try {
    await sendUnderLease(desk, desk.mail, mail);
  } catch (fault) {
    return recordFailure(desk, mail, fault);
  }
  const data = {
    sentAt: desk.clock.now(),
    retryAt: null,
    text: withoutLinks(mail.text),
  };
  await desk.db.mail.updateMany({ where: { id: mail.id }, data });
  // It may have come back already.
  if (mail.lastError)
    await desk.db.mail.updateMany({
      where: { id: mail.id, givenUpAt: null },
      data: { lastError: null },
    });
}
