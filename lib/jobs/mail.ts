import type { Desk } from "@/lib/desk/desk";
import { sendMail } from "@/lib/desk/outbox/send-mail";
import { SECOND_MS } from "@/lib/domain/clock";
import { deliverWaiting } from "@/lib/support/mail/deliver";
import { reportUndelivered } from "@/lib/support/mail/undelivered";
import type { Background } from "./background";

const RETRIES_AT_ONCE = 10;
const MOST_UNDER_WAY = 50;
const PATIENCE_MS = SECOND_MS;

const sends = new WeakMap<Desk, Set<Promise<void>>>();

function sendsUnderWay(desk: Desk): Set<Promise<void>> {
  const underWay = sends.get(desk) ?? new Set();
  sends.set(desk, underWay);
  return underWay;
}

/**
 * Leaves a slow send to finish by itself, so that the mails behind it go on. Its row is leased by
 * then, so if this process dies, the sweep takes it up.
 */
function sendWithoutHoldingUp(desk: Desk, id: string): Promise<void> {
  const underWay = sendsUnderWay(desk);
  return new Promise((goOn, fail) => {
    let cancel = (): void => {};
    const sending: Promise<void> = sendMail(desk, id, () => {
      if (underWay.size <= MOST_UNDER_WAY) cancel = desk.clock.after(PATIENCE_MS, goOn);
    })
      .then(goOn, fail)
      .finally(() => {
        cancel();
        underWay.delete(sending);
      });
    underWay.add(sending);
  });
}

/** Takes up the mails whose last attempt failed, or whose worker died. */
async function retryMail(desk: Desk): Promise<void> {
  if (!desk.mail) return;
  const due = await desk.db.mail.findMany({
    where: { retryAt: { lte: desk.clock.now() } },
    orderBy: { retryAt: "asc" },
    take: RETRIES_AT_ONCE,
    select: { id: true },
  });
  await Promise.all(due.map(({ id }) => sendWithoutHoldingUp(desk, id)));
}

export const mailWork: Background = {
  jobs: { mail: sendWithoutHoldingUp },
  sweeps: [
    { name: "mail retries", everyMs: 2 * SECOND_MS, run: retryMail },
    { name: "answers by mail", everyMs: 2 * SECOND_MS, run: deliverWaiting },
    { name: "undelivered mail", everyMs: 5 * SECOND_MS, run: reportUndelivered },
  ],
  drain: (desk) => Promise.all(sendsUnderWay(desk)),
};
