import type { z } from "zod";
import { addressKey } from "@/lib/access/customer-address";
import { audit } from "@/lib/db/audit";
import { once } from "@/lib/db/once";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { inEnglish } from "@/lib/desk/languages";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { customerActor } from "@/lib/domain/actor";
import type { withdrawalInput } from "@/lib/domain/input/public-forms";
import { ok, type Result } from "@/lib/domain/result";
import { WITHDRAWAL } from "@/lib/domain/rights";
import { refuseSaying, saying } from "@/lib/domain/saying";
import { ensureCustomer } from "@/lib/orders/customers";
import { findOwnOrder } from "@/lib/orders/own-orders";
import { requestRefund } from "@/lib/refunds/request-refund";
import { customerWrote } from "@/lib/threads/case-news";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { showCard } from "@/lib/threads/show-card";
import { markUnverified, openStrangerCase } from "@/lib/threads/strangers";
import { tell } from "@/lib/threads/tell";
import { lockConversation } from "../conversations/lock-conversation";
import { hasOrders } from "../customers/has-orders";
import { liveCustomer } from "../customers/live-customer";
import { startVisit, tooManyVisits, type Visitor } from "./visit";

type Input = z.infer<typeof withdrawalInput>;

interface Notice extends Omit<Input, "request_id"> {
  customerId: string;
  /** Null unless the sender's address may ask about the order that they named. */
  orderId: string | null;
  at: Date;
}

export interface Received {
  receivedAt: string;
}

const NOT_OFFERED = refuseSaying("not_found", "no_withdrawals", saying("withdraw.not_offered"));

/** A second notice joins the first while that is open, and the first one's time stands. */
async function conversationFor(tx: Tx, notice: Notice, locale: string): Promise<string> {
  const { customerId, orderId, order: namedOrder, at } = notice;
  const [open] = await tx.$queryRaw<{ id: string }[]>`
    SELECT c.id FROM "WithdrawalNotice" n JOIN "Conversation" c ON c.id = n."conversationId"
    WHERE n."customerId" = ${customerId}
      AND (n."orderId" = ${orderId} OR c."namedOrder" = ${namedOrder})
      AND EXISTS (SELECT FROM "Task" WHERE "conversationId" = c.id AND "closedAt" IS NULL)
    ORDER BY c.id LIMIT 1`;
  const conversationId =
    open?.id ?? (await startVisit(tx, { customerId, locale, namedOrder, createdAt: at }));
  await lockConversation(tx, conversationId);
  // A reply by mail may have verified the first notice, which proves nothing of this one.
  await markUnverified(tx, conversationId);
  await tx.withdrawalNotice.upsert({
    where: { conversationId },
    create: { conversationId, customerId, orderId, receivedAt: at },
    update: { orderId: orderId ?? undefined },
  });
  return conversationId;
}

/** No notice is refused: one that makes no refund goes to a person. */
async function actOn(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  { customerId, orderId, at }: Notice,
  said: { conversationId: string; customerWords: string },
): Promise<void> {
  const handing = { ...said, customerId, openedAt: at };
  const summary = "A notice of withdrawal that fits no order of its sender";
  if (!orderId) return openStrangerCase(tx, { ...handing, summary });
  const origin = { actor: customerActor(customerId), source: "guided", ...said } as const;
  const request = { customerId, orderId, reason: WITHDRAWAL, origin };
  const requested = await requestRefund(desk, tx, settings, request);
  const { conversationId } = said;
  if (requested.ok) {
    const { refund, repeat } = requested.value;
    await showCard(tx, { conversationId, refundId: refund.id, createdAt: at });
    if (!repeat || refund.repayBy) return;
  }
  const why = requested.ok ? "The order is in a refund already." : requested.message;
  await handOver(tx, { ...handing, orderId, summary: `A notice of withdrawal. ${why}` });
}

async function record(
  desk: Desk,
  tx: Tx,
  settings: Settings,
  notice: Notice,
  { locale }: Visitor,
): Promise<void> {
  const { customerId, name, order, email, at } = notice;
  const conversationId = await conversationFor(tx, notice, locale);
  const content = saying("withdraw.notice", { name, order, email });
  const customerWords = inEnglish(content, settings);
  const seq = await postMessage(tx, {
    conversationId,
    author: "customer",
    says: [content],
    text: customerWords,
    createdAt: at,
  });
  await customerWrote(tx, customerId, conversationId);
  const actor = customerActor(customerId);
  await audit(tx, { at, actor, action: "withdrawal.received", subjectId: conversationId });
  const mail = { key: `withdrawal:${seq}`, subject: saying("withdraw.subject") };
  await tell(desk, tx, settings, {
    customerId,
    conversationId,
    says: [saying("withdraw.acknowledgement", { at: { at: at.toISOString() }, content })],
    // Anyone can type an address, so only one that the shop's orders name gets mail.
    ...((await hasOrders(tx, customerId)) && { mail }),
  });
  await actOn(desk, tx, settings, notice, { conversationId, customerWords });
}

/** Takes a notice of withdrawal from anyone, and answers alike whether or not an order fits it. */
export async function receiveWithdrawal(
  desk: Desk,
  { request_id: requestId, ...body }: Input,
  visitor: Visitor,
): Promise<Result<Received>> {
  const settings = await currentSettings(desk.db);
  if (settings.shop.withdrawal_countries.length === 0) return NOT_OFFERED;
  const tooMany = await tooManyVisits(desk, "withdrawals", visitor, addressKey(body.email));
  if (tooMany) return tooMany;
  const at = desk.clock.now();
  const { id: customerId } = await ensureCustomer(desk.db, body.email, at);
  return desk.db.$transaction((tx) =>
    once(tx, { scope: "withdrawal", requestId, body, at }, async () => {
      // Notices from two tabs at once must each see the case that the other opened.
      await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`withdrawal:${customerId}`}))`;
      const customer = await liveCustomer(tx, customerId);
      if (!customer.ok) return customer;
      const own = await findOwnOrder(tx, customerId, body.order);
      const orderId = own.ok ? own.value.id : null;
      await record(desk, tx, settings, { ...body, customerId, orderId, at }, visitor);
      return ok({ receivedAt: at.toISOString() });
    }),
  );
}
