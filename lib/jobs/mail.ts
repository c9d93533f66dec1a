import type { Desk } from "@/lib/desk/desk";
import { sendMail } from "@/lib/desk/outbox/send-mail";
import { SECOND_MS } from "@/lib/domain/clock";
import type { Background } from "./background";

const RETRIES_AT_ONCE = 10;

/** Takes up the mails whose last attempt failed, or whose worker died. */
async function retryMail(desk: Desk): Promise<void> {
  if (!desk.mail) return;
  const due = await desk.db.mail.findMany({
    where: { retryAt: { lte: desk.clock.now() } },
    orderBy: { retryAt: "asc" },
    take: RETRIES_AT_ONCE,
    select: { id: true },
  });
  await Promise.all(due.map(({ id }) => sendMail(desk, id)));
}

export const mailWork: Background = {
  jobs: { mail: sendMail },
  sweeps: [{ name: "mail retries", everyMs: 2 * SECOND_MS, run: retryMail }],
};
