import { newId } from "@/lib/db/ids";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { markPaid } from "@/lib/refunds/mark-paid";
import { submitRefund } from "@/lib/refunds/submit-refund";
import { postMessage } from "@/lib/threads/post-message";
import { addOrder } from "./samples";
import type { TestDesk, TestDeskOptions } from "./test-desk";

/**
 * With these a desk queues mail and events. No worker runs in a test, so neither address is called.
 */
export const CONNECTED: TestDeskOptions = {
  env: { SMTP_URL: "smtp://127.0.0.1:1" },
  settings: { webhooks: { url: "http://127.0.0.1:1/hook", allow_private: true } },
};

/**
 * A customer with a paid refund and a finished conversation. `words` stands in every place that
 * holds free text.
 */
export async function addCustomerHistory(
  desk: TestDesk,
  email: string,
  words: string,
): Promise<{ customerId: string; conversationId: string }> {
  const { db } = desk;
  const createdAt = desk.clock.now();
  const order = await addOrder(desk, {
    customer: { email, name: `Name ${words}` },
    notes: words,
    incidents: [{ at: createdAt.toISOString(), text: words }],
  });
  const { customerId } = order;
  const conversationId = newId("con");
  const runId = newId("run");
  await db.conversation.create({
    data: { id: conversationId, customerId, title: words, createdAt },
  });
  const messageSeq = await postMessage(db, {
    conversationId,
    author: "customer",
    text: words,
    createdAt,
  });
  const ended = {
    state: "ended",
    stopReason: "completed",
    endedAt: createdAt,
    reply: words,
    withheldReply: words,
    costNano: 2n ** 53n + 1n,
  } as const;
  await db.run.create({
    data: {
      id: runId,
      conversationId,
      customerId,
      messageSeq,
      mode: "agent",
      taskClass: "refund",
      settingsVersion: 1,
      limitsOwner: "Defaults",
      currency: "USD",
      createdAt,
      ...ended,
    },
  });
  await db.step.create({
    data: {
      runId,
      position: 0,
      kind: "tool",
      name: "add_note",
      startedAt: createdAt,
      arguments: JSON.stringify({ note: words }),
      result: JSON.stringify({ words }),
    },
  });
  await db.note.create({
    data: { id: newId("not"), conversationId, runId, text: words, createdAt },
  });
  await db.emailDraft.create({
    data: {
      id: newId("eml"),
      customerId,
      conversationId,
      runId,
      subject: words,
      body: words,
      fingerprint: runId,
      status: "rejected",
      createdAt,
    },
  });
  const bytes = Uint8Array.from({ length: 512 }, (_, index) => index % 256);
  await db.attachment.create({
    data: {
      id: newId("att"),
      customerId,
      conversationId,
      mediaType: "image/png",
      bytes,
      createdAt,
    },
  });
  must(
    await submitRefund(desk, desk.manager, "api", {
      customer_email: email,
      order_id: order.id,
      reason: "damaged",
      request_id: runId,
    }),
  );
  const { id, version } = await db.refund.findFirstOrThrow({ where: { orderId: order.id } });
  await db.refund.update({ where: { id }, data: { conversationId, customerWords: words } });
  await db.task.updateMany({
    where: { refundId: id },
    data: { conversationId, customerWords: words },
  });
  must(await approveRefund(desk, desk.manager, { refund_id: id, version }));
  must(await markPaid(desk, desk.manager, { refund_id: id, reference: "bank-1" }));
  return { customerId, conversationId };
}
