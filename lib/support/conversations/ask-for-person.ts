import type { z } from "zod";
import type { Case, Task, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { saying } from "@/lib/domain/saying";
import { mayAskAbout } from "@/lib/orders/own-orders";
import { answerTime } from "@/lib/threads/answer-time";
import { customerWrote } from "@/lib/threads/case-news";
import { takeFirstAnswer } from "@/lib/threads/first-answer";
import { handOver } from "@/lib/threads/hand-over";
import { postMessage } from "@/lib/threads/post-message";
import { inConversation } from "./chat-request";
import type { personRequest } from "./inputs";

type Request = z.infer<typeof personRequest>;

const NO_SUCH_REFUSAL = refuse("not_found", "refusal_not_found", "There is no such request.");

/** What a person is asked to look at again. "Nothing is left to refund" may have no case. */
interface Disputed {
  orderId: string;
  case?: Case;
}

async function refusalNamed(
  tx: Tx,
  customerId: string,
  { refund_id, order_id }: Pick<Request, "refund_id" | "order_id">,
): Promise<Disputed | null> {
  const latest = (where: object): Promise<{ case: Case } | null> =>
    tx.task.findFirst({
      where: { ...where, customerId },
      select: { case: true },
      orderBy: { id: "desc" },
    });
  if (refund_id) {
    const refund = await tx.refund.findFirst({ where: { id: refund_id, customerId } });
    return refund && { orderId: refund.orderId, ...(await latest({ refundId: refund.id })) };
  }
  if (!order_id) return null;
  const order = await tx.order.findUnique({ where: { id: order_id } });
  if (!order || !(await mayAskAbout(tx, order, customerId))) return null;
  const task =
    (await latest({ orderId: order_id, kind: "declined" })) ??
    (await latest({ orderId: order_id }));
  return { orderId: order_id, ...task };
}

/** With nothing open in a conversation, a call for a person is about its last request, if refused. */
async function lastRefusal(
  tx: Tx,
  customerId: string,
  conversationId: string,
): Promise<Disputed | null> {
  if (await tx.task.count({ where: { conversationId, closedAt: null } })) return null;
  const last = await tx.message.findFirst({
    where: { conversationId, OR: [{ refusedOrderId: { not: null } }, { refundId: { not: null } }] },
    orderBy: { seq: "desc" },
  });
  if (!last?.refundId) return refusalNamed(tx, customerId, { order_id: last?.refusedOrderId });
  const rejected = await tx.refund.count({ where: { id: last.refundId, status: "rejected" } });
  return rejected ? refusalNamed(tx, customerId, { refund_id: last.refundId }) : null;
}

function openHandOver(
  tx: Tx,
  where: Partial<Pick<Task, "customerId" | "caseId" | "subjectId" | "orderId">>,
): Promise<Task | null> {
  return tx.task.findFirst({
    where: { ...where, kind: "handoff", closedAt: null },
    orderBy: { id: "desc" },
  });
}

async function conversationFor(tx: Tx, customerId: string, input: Request): Promise<string | null> {
  // Clicks in several tabs at once must each see the hand-over that the last one made.
  await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext(${`person:${customerId}`}))`;
  const disputed = await refusalNamed(tx, customerId, input);
  if (!disputed)
    return input.conversation_id ?? (await openHandOver(tx, { customerId }))?.subjectId ?? null;
  const { orderId, case: found } = disputed;
  const begun = await openHandOver(tx, found ? { caseId: found.id } : { customerId, orderId });
  if (begun) return begun.subjectId;
  // A conversation has one hand-over, so where another case holds it, this one needs its own.
  const wanted = input.conversation_id ?? found?.conversationId;
  return wanted && !(await openHandOver(tx, { customerId, subjectId: wanted })) ? wanted : null;
}

/**
 * Needs no model, so it works when nothing else does, and silences the model until staff have
 * finished. Asking again keeps the customer's place in the queue.
 */
export function askForPerson(
  desk: Desk,
  customerId: string,
  input: Request,
): Promise<Result<{ conversationId: string }>> {
  const choose = (tx: Tx): Promise<string | null> => conversationFor(tx, customerId, input);
  return inConversation(
    desk,
    { scope: "person", customerId, input, title: saying("chat.person"), choose },
    async (tx, conversationId) => {
      const now = desk.clock.now();
      const namesOne = Boolean(input.refund_id ?? input.order_id);
      const disputed = namesOne
        ? await refusalNamed(tx, customerId, input)
        : await lastRefusal(tx, customerId, conversationId);
      if (namesOne && !disputed) return NO_SUCH_REFUSAL;
      const waiting = await openHandOver(tx, { subjectId: conversationId });
      const lastWords = await tx.message.findFirst({
        where: { conversationId, author: "customer", attachmentId: null },
        orderBy: { seq: "desc" },
      });
      if (!disputed) await takeFirstAnswer(tx, conversationId, now);
      await customerWrote(tx, customerId, conversationId);
      await handOver(tx, {
        conversationId,
        customerId,
        orderId: disputed?.orderId,
        caseId: disputed?.case?.id,
        summary: `The customer asked for a person${disputed ? " to look at a refusal" : ""}`,
        customerWords: lastWords?.text,
        openedAt: now,
      });
      await tx.case.updateMany({
        where: { tasks: { some: { kind: "handoff", subjectId: conversationId, closedAt: null } } },
        data: { withStaff: true },
      });
      const passed = disputed
        ? saying("person.looks_again", { order: disputed.orderId })
        : saying("person.passed");
      const says = [
        waiting ? saying("person.already") : passed,
        saying(desk.mail ? "person.answers_with_mail" : "person.answers_here"),
        ...answerTime(await currentSettings(tx), now),
        ...(lastWords || disputed ? [] : [saying("person.say_what")]),
      ];
      await postMessage(tx, { conversationId, author: "desk", says, createdAt: now });
      return ok({ conversationId });
    },
  );
}
