import type { z } from "zod";
import { once } from "@/lib/db/once";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import type { startRefundInput } from "@/lib/domain/input/start-refund";
import { displayMinor, displayMoney, parseAmount } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { lockOrder, noSuchOrder } from "@/lib/orders/stored-order";
import { markReplaced } from "@/lib/refunds/failed-payouts/replaced";
import { requestGoodwill } from "@/lib/refunds/goodwill";
import { alreadyStarted, quoteRefund } from "@/lib/refunds/quote-refund";
import { type Requested, requestRefund } from "@/lib/refunds/request-refund";
import { showCard } from "@/lib/threads/show-card";
import { type AtCase, endHandOvers } from "./answer-case";
import { concludeTask, lockOpenCase } from "./lock-case";

type Start = z.infer<typeof startRefundInput>;

export interface Started {
  refundId: string;
  caseId: string;
  amount: string;
}

async function request(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  {
    order,
    customerId,
    ask,
    additional,
    conversationId,
  }: Start & { order: Order; customerId: string; conversationId?: string },
): Promise<Result<Requested>> {
  if (ask.kind !== "rule")
    return requestGoodwill(desk, tx, staff, {
      ...ask,
      order,
      customerId,
      additional,
      conversationId,
    });
  const quote = ask.amount ? await quoteRefund(desk, tx, order.id, { ...ask, additional }) : null;
  if (
    quote?.ok &&
    parseAmount(quote.value.amount, order.currency) !==
      parseAmount(ask.amount ?? "", order.currency)
  )
    return refuse(
      "conflict",
      "amount_changed",
      `This now comes to ${displayMoney(quote.value)}, so nothing was started.`,
    );
  const origin = { actor: staff, source: "staff", conversationId } as const;
  return requestRefund(desk, tx, await currentSettings(tx), {
    ...ask,
    customerId,
    orderId: order.id,
    additional,
    origin,
  });
}

/** A refund that staff start from a case is their answer to it. */
async function answerWithRefund(at: AtCase, refund: Refund): Promise<void> {
  const { tx, staff, found } = at;
  const tasks = await tx.task.findMany({
    where: { caseId: found.id, orderId: refund.orderId, closedAt: null },
  });
  for (const task of tasks) {
    if (task.kind === "declined")
      await concludeTask(tx, staff, task, { outcome: "overruled", at: refund.createdAt });
    // A refund under a rule replaces a failed payout by its units. Goodwill has only staff's word.
    if (task.kind === "failed_payout" && task.id === found.taskId && refund.reason === "goodwill")
      await markReplaced(tx, task.subjectId, refund, { actor: staff, at: refund.createdAt });
  }
  await endHandOvers(at, { quietly: true });
}

async function startWithin(
  desk: Desk,
  tx: Tx,
  staff: StaffActor,
  start: Start,
): Promise<Result<Started>> {
  const order = await lockOrder(tx, start.order_id);
  const locked = start.case_id ? await lockOpenCase(tx, start.case_id) : ok(null);
  if (!locked.ok) return locked;
  const answered = locked.value;
  if (!order) return noSuchOrder(start.order_id);
  const { customerId } = answered ?? order;
  if (!(await mayAskAbout(tx, order, customerId))) return noSuchOrder(start.order_id);
  const conversationId = answered?.conversationId ?? undefined;
  const requested = await request(desk, tx, staff, { ...start, order, customerId, conversationId });
  if (!requested.ok) return requested;
  const { refund, repeat } = requested.value;
  const amount = displayMinor(refund.amountMinor, refund.currency);
  if (repeat) return alreadyStarted(refund);

  const at = refund.createdAt;
  if (conversationId) await showCard(tx, { conversationId, refundId: refund.id, createdAt: at });
  if (answered) await answerWithRefund({ desk, tx, staff, found: answered }, refund);
  const opened = await tx.task.findFirstOrThrow({ where: { refundId: refund.id } });
  return ok({ refundId: refund.id, caseId: opened.caseId, amount });
}

/** Staff ask for a refund, under a rule or as goodwill. It pays nothing until it is approved. */
export function startRefund(desk: Desk, staff: StaffActor, start: Start): Promise<Result<Started>> {
  const { request_id: requestId, ...body } = start;
  return desk.db.$transaction((tx) =>
    once(tx, { scope: "staff-refund", requestId, body, at: desk.clock.now() }, () =>
      startWithin(desk, tx, staff, start),
    ),
  );
}
