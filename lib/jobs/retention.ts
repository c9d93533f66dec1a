import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { DAY_MS, HOUR_MS, later } from "@/lib/domain/clock";
import { expireTranscripts } from "@/lib/operations/privacy/expire-transcripts";
import type { Background } from "./background";

const MAIL_DAYS = 30;

async function sweepExpired({ db, clock }: Desk): Promise<void> {
  const now = clock.now();
  await db.oneTimeLink.deleteMany({ where: { expiresAt: { lte: now } } });
  await db.endedSession.deleteMany({ where: { expiresAt: { lte: now } } });
  await db.throttle.deleteMany({ where: { resetsAt: { lte: now } } });
  // A mail can quote a conversation, so it is never kept longer than one.
  const days = Math.min(
    MAIL_DAYS,
    (await currentSettings(db)).retention.transcript_days ?? MAIL_DAYS,
  );
  const longAgo = { lt: later(now, -days * DAY_MS) };
  await db.mail.deleteMany({ where: { OR: [{ sentAt: longAgo }, { givenUpAt: longAgo }] } });
  await db.receivedMail.deleteMany({ where: { conversationId: null, createdAt: longAgo } });
}

export const retentionWork: Background = {
  sweeps: [
    { name: "expired links, throttles and mail", everyMs: HOUR_MS, run: sweepExpired },
    { name: "transcript retention", everyMs: HOUR_MS, run: expireTranscripts },
  ],
};
