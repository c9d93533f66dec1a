import type { Case, CaseKind, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { queueMail } from "@/lib/desk/outbox/mail";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { DAY_MS, HOUR_MS, later } from "@/lib/domain/clock";
import { count } from "@/lib/domain/words";
import { lapseDeclined } from "./lapse-declined";

const MAX_ASIDE_MS = 14 * DAY_MS;
const BATCH_SIZE = 1000;

/** The kinds that a customer is waiting on. */
const AWAITED: CaseKind[] = [
  "refund",
  "manual_payout",
  "failed_payout",
  "handoff",
  "email",
  "order_change",
];

function overdueBefore(settings: Settings, now: Date): Date {
  return later(now, -settings.inbox.overdue_hours * HOUR_MS);
}

export function isOverdue(found: Case, settings: Settings, now: Date): boolean {
  return (
    !found.closedAt &&
    !found.asideUntil &&
    AWAITED.includes(found.kind) &&
    Math.max(+found.openedAt, +(found.goodsAt ?? 0)) < +overdueBefore(settings, now)
  );
}

function waited(cases: number, { inbox }: Settings): string {
  return `${count(cases, "case")} ${cases === 1 ? "has" : "have"} waited over ${count(inbox.overdue_hours, "hour")}`;
}

async function remindAssignees(
  desk: Desk,
  tx: Tx,
  overdue: Case[],
  settings: Settings,
): Promise<void> {
  const assigneeIds = overdue.flatMap(({ assigneeId }) => assigneeId ?? []);
  for (const assignee of await tx.staff.findMany({
    where: { id: { in: assigneeIds }, disabled: false },
  })) {
    const theirs = overdue.filter(({ assigneeId }) => assigneeId === assignee.id);
    await queueMail(desk, tx, {
      key: `overdue:${theirs[0]?.id}`,
      to: assignee.email,
      subject: "Refund Desk: a case of yours is overdue",
      text: `Of those assigned to you, ${waited(theirs.length, settings)}.\n\n${desk.config.PUBLIC_URL}/inbox?view=mine`,
    });
  }
}

/**
 * Tells managers and assignees of each overdue case once, brings back what has been aside too long,
 * and lets old refusals lapse. It decides nothing.
 */
export async function raiseOverdue(desk: Desk): Promise<void> {
  const now = desk.clock.now();
  // A return's own deadline ends the wait for its goods.
  await desk.db.$executeRaw`
    UPDATE "Case" c SET "asideUntil" = NULL
    WHERE "closedAt" IS NULL AND "asideUntil" IS NOT NULL
      AND "asideAt" < ${later(now, -MAX_ASIDE_MS)}
      AND NOT ("asideUntil" = 'goods_return' AND EXISTS (
        SELECT FROM "Refund" r JOIN "Return" t ON t.id = r."returnId"
        WHERE r.id = c."refundId" AND t."lapseAt" IS NOT NULL))`;
  await lapseDeclined(desk);
  await desk.db.$transaction(async (tx) => {
    const settings = await currentSettings(tx);
    const overdue = await tx.$queryRaw<Case[]>`
      UPDATE "Case" SET "remindedAt" = ${now} WHERE id = ANY(ARRAY(
        SELECT id FROM "Case"
        WHERE "closedAt" IS NULL
          AND kind = ANY(string_to_array(${AWAITED.join()}, ',')::"CaseKind"[])
          AND "openedAt" < ${overdueBefore(settings, now)} AND "asideUntil" IS NULL
          AND "remindedAt" IS NULL
          AND ("goodsAt" IS NULL OR "goodsAt" < ${overdueBefore(settings, now)})
        LIMIT ${BATCH_SIZE} FOR NO KEY UPDATE SKIP LOCKED))
      RETURNING *`;
    const [first] = overdue;
    if (!first) return;
    const text = `${waited(overdue.length, settings)} in the inbox.`;
    await raiseAlert(desk, tx, {
      key: `overdue:${first.id}`,
      kind: "overdue_cases",
      text,
      href: `/inbox?case=${first.id}`,
    });
    await remindAssignees(desk, tx, overdue, settings);
  });
}
