import type { Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { later, MINUTE_MS } from "@/lib/domain/clock";
import type { Failure } from "@/lib/providers/payouts";
import type { ShopConnection } from "@/lib/providers/shop";
import { pollMs } from "@/lib/refunds/payouts/breaker";
import { alertOfCredit, prepareCredit } from "@/lib/refunds/returns/shop-credit";
import { refreshOrder } from "./shop-events";

const BATCH_SIZE = 20;
const ALERT_AFTER_MS = 10 * MINUTE_MS;

/** Reads the order, and sends the credit if it is to be sent. Returns what went wrong. */
async function issue(
  desk: Desk,
  shop: ShopConnection,
  refundId: string,
  reference: string,
): Promise<Failure | null> {
  const found = await refreshOrder(desk, shop, reference);
  if (found.kind !== "answered") return found;
  const payment = found.value && "payment" in found.value ? found.value.payment : null;
  const request = await prepareCredit(desk, shop, refundId, payment);
  if (!request) return null;
  const answer = await shop.giveCredit(request);
  if (answer.kind === "answered") {
    if (payment) await prepareCredit(desk, shop, refundId, { ...payment, refunds: [answer.value] });
    return null;
  }
  if (answer.kind === "uncertain") return answer;
  const refusal = answer.kind === "refused" ? answer.message : undefined;
  await desk.db.storeCredit.updateMany({
    where: { refundId },
    data: { unansweredSends: { decrement: 1 }, refusal },
  });
  return refusal ? null : answer;
}

/** Credit that only waits to be sent, under a pause or the cap, is not late. */
async function alertIfLate(desk: Desk, refund: Refund, failure?: string): Promise<void> {
  const credit = await desk.db.storeCredit.findUnique({ where: { refundId: refund.id } });
  const sentAt = credit?.unansweredSends ? credit.firstSentAt : null;
  const since = failure ? refund.decidedAt : sentAt;
  if (!credit?.dueAt || !since || later(since, ALERT_AFTER_MS) > desk.clock.now()) return;
  const why = failure ?? "It was sent, but the shop does not show it as issued.";
  const what = `is still not confirmed. ${why} Do not issue it another way: the desk keeps checking.`;
  await desk.db.$transaction((tx) =>
    alertOfCredit(desk, tx, refund, { kind: "credit_waiting", what }),
  );
}

/** Gives a turn to each store credit that the connected shop has yet to confirm. */
export async function sweepCredits(desk: Desk): Promise<void> {
  const { db, shop } = desk;
  const now = desk.clock.now();
  const due = await db.storeCredit.findMany({
    where: { dueAt: { lte: now } },
    orderBy: [{ dueAt: "asc" }, { refundId: "asc" }],
    take: BATCH_SIZE,
  });
  for (const { refundId, dueAt } of due) {
    const data = { dueAt: later(now, pollMs(await currentSettings(db))) };
    if ((await db.storeCredit.updateMany({ where: { refundId, dueAt }, data })).count === 0)
      continue;
    const { order, ...refund } = await db.refund.findUniqueOrThrow({
      where: { id: refundId },
      include: { order: { select: { shopReference: true } } },
    });
    const failure = shop
      ? await issue(desk, shop, refundId, order.shopReference ?? "")
      : { message: "No shop is connected." };
    await alertIfLate(desk, refund, failure?.message);
  }
}
