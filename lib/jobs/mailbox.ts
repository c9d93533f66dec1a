import { acceptMail } from "@/lib/agent/accept-mail";
import { describeFault } from "@/lib/db/faults";
import type { Mailbox as Progress } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { DAY_MS, later, MINUTE_MS, SECOND_MS, utcDay } from "@/lib/domain/clock";
import { MAX_MAIL_BYTES } from "@/lib/domain/mail-limits";
import { clip, span, storable } from "@/lib/domain/words";
import type { ListedMail, Mailbox } from "@/lib/providers/mail/mail";
import type { Background } from "./background";

const MAILS_AT_ONCE = 50;
const LISTED_AT_ONCE = 500;
const HEAD_BYTES = 200_000;
const REMEMBERED_MS = 30 * DAY_MS;
const SLOWEST_RETRY_MS = 5 * MINUTE_MS;
const ALERT_AFTER_MS = 15 * MINUTE_MS;

type Opened = Awaited<ReturnType<Mailbox["open"]>>;

/** Notes what the mailbox holds already. Its owner has dealt with that, and it is never answered. */
async function connect(desk: Desk, mailbox: Mailbox, opened: Opened, began: Date): Promise<void> {
  const uids = await mailbox.find(0, later(began, -REMEMBERED_MS));
  const held: ListedMail[] = [];
  for (let at = 0; at < uids.length; at += LISTED_AT_ONCE)
    held.push(...(await mailbox.list(uids.slice(at, at + LISTED_AT_ONCE))));
  // IMAP counts whole seconds. What has come since this look began is new.
  const isNew = ({ uid, arrivedAt }: ListedMail): boolean =>
    uid > opened.lastUid || (arrivedAt > later(began, -SECOND_MS) && arrivedAt <= desk.clock.now());
  const firstNew = held.findLastIndex((mail) => !isNew(mail)) + 1;
  const data = {
    connectedAt: began,
    uidValidity: opened.uidValidity,
    lastUid: Math.min(opened.lastUid, (held[firstNew]?.uid ?? Infinity) - 1),
    oldMail: held.slice(0, firstNew).map(({ mark }) => mark),
  };
  await desk.db.mailbox.createMany({ data: [{ id: mailbox.name, ...data }], skipDuplicates: true });
  await desk.db.mailbox.updateMany({ where: { id: mailbox.name, uidValidity: null }, data });
}

/** Old mail turns up under a new uid when someone moves it in, or the server rebuilds the mailbox. */
function isOld(mail: ListedMail, { connectedAt, oldMail, renumberedTo }: Progress): boolean {
  if (oldMail.includes(mail.mark) || mail.arrivedAt < later(connectedAt, -DAY_MS)) return true;
  return mail.uid <= renumberedTo && mail.writtenAt < later(connectedAt, -REMEMBERED_MS);
}

/**
 * A mail is stored before the count moves past it, and `acceptMail` knows a repeat. So a crash or a
 * second process loses none and doubles none.
 */
async function takeNew(desk: Desk, mailbox: Mailbox, opened: Opened): Promise<void> {
  const where = { id: mailbox.name, uidValidity: opened.uidValidity };
  const progress = await desk.db.mailbox.findFirst({ where });
  if (!progress) return;
  const readTo = (uid: number): Promise<unknown> =>
    desk.db.mailbox.updateMany({
      where: { ...where, lastUid: { lt: uid } },
      data: { lastUid: uid },
    });
  const uids = await mailbox.find(
    Number(progress.lastUid),
    later(progress.connectedAt, -2 * DAY_MS),
  );
  for (const mail of await mailbox.list(uids.slice(0, MAILS_AT_ONCE))) {
    const { uid, sizeBytes } = mail;
    const maxBytes = sizeBytes > MAX_MAIL_BYTES ? HEAD_BYTES : MAX_MAIL_BYTES + 1;
    const raw = isOld(mail, progress) ? null : await mailbox.read(uid, maxBytes);
    if (raw) await acceptMail(desk, raw, Math.max(sizeBytes, raw.length));
    await readTo(uid);
  }
  if (uids.length <= MAILS_AT_ONCE) await readTo(opened.lastUid);
}

async function look(desk: Desk, mailbox: Mailbox): Promise<void> {
  const began = desk.clock.now();
  const where = { id: mailbox.name };
  const known = await desk.db.mailbox.findUnique({ where, omit: { oldMail: true } });
  const opened = await mailbox.open();
  const { uidValidity, lastUid } = opened;
  const before = known?.uidValidity ?? null;
  if (before === null) await connect(desk, mailbox, opened, began);
  else if (before !== uidValidity)
    await desk.db.mailbox.updateMany({
      where: { ...where, uidValidity: before },
      data: { uidValidity, lastUid: 0, renumberedTo: lastUid },
    });
  if (before !== uidValidity || lastUid > (known?.lastUid ?? 0))
    await takeNew(desk, mailbox, opened);
  if (known?.failingSince)
    await desk.db.mailbox.update({ where, data: { failingSince: null, lastError: null } });
}

/** Returns for how long it has been failing. */
async function recordFailure(desk: Desk, { name: id }: Mailbox, fault: unknown): Promise<number> {
  const now = desk.clock.now();
  // A database's fault can quote the mail.
  const { message = "a mail could not be stored" } = describeFault(fault);
  const lastError = clip(storable(String(message)), 300);
  const { failingSince } = (await desk.db.mailbox.findUnique({ where: { id } })) ?? {};
  const failing = { failingSince: failingSince ?? now, lastError };
  const failedMs = +now - +failing.failingSince;
  desk.log.warn({ fault, failed_ms: failedMs }, "the mailbox could not be read");
  await desk.db.$transaction(async (tx) => {
    const create = { id, connectedAt: now, oldMail: [], ...failing };
    await tx.mailbox.upsert({ where: { id }, create, update: failing });
    if (failedMs < ALERT_AFTER_MS) return;
    await raiseAlert(desk, tx, {
      key: `mailbox_unread:${utcDay(now)}`,
      kind: "mailbox_unread",
      text: `Customers' mail has not been read for ${span(failedMs)} (${lastError}). Check IMAP_URL.`,
      href: "/settings/connections",
    });
  });
  return failedMs;
}

/** A provider locks an account whose password is tried too often. A restart tries at once. */
const restingUntil = new WeakMap<Mailbox, Date>();

async function readMailbox(desk: Desk): Promise<void> {
  const { mailbox, clock } = desk;
  if (!mailbox || clock.now() < (restingUntil.get(mailbox) ?? 0)) return;
  try {
    await look(desk, mailbox);
  } catch (fault) {
    const failedMs = await recordFailure(desk, mailbox, fault);
    restingUntil.set(mailbox, later(clock.now(), Math.min(failedMs / 2, SLOWEST_RETRY_MS)));
  }
}

export const mailboxWork: Background = {
  sweeps: [
    {
      name: "the mailbox",
      everyMs: 3 * SECOND_MS,
      run: readMailbox,
      looksOutside: ({ mailbox }) => mailbox !== null,
    },
  ],
};
