import { randomUUID } from "node:crypto";
import { newId } from "@/lib/db/ids";
import type { Refund } from "@/lib/db/types";
import { DESK } from "@/lib/domain/actor";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { approveRefund } from "@/lib/refunds/approve-refund";
import { moveRefund } from "@/lib/refunds/move-refund";
import { confirmChange } from "@/lib/refunds/order-changes/confirm-change";
import { arrivalsOf } from "@/lib/refunds/returns/goods";
import { receiveGoods } from "@/lib/refunds/returns/receive";
import { runCommand } from "@/lib/support/cases/door";
import { askForPerson } from "@/lib/support/conversations/ask-for-person";
import { submitForm } from "@/lib/support/conversations/submit-form";
import { closeTask, openTask } from "@/lib/threads/tasks";
import { addOrder, addRefund, askRefund } from "./samples";
import type { TestDesk } from "./test-desk";

const KETTLE = { line_id: "1", quantity: 1, condition: "good" } as const;

export interface CaseScene {
  /** All that a page of this case could send now, for any command. */
  screen(): Promise<Record<string, unknown>>;
  /** A colleague finishes it. */
  close(): Promise<void>;
}

function sceneOf(desk: TestDesk, { id: order_id, customerId }: Order): CaseScene {
  const { db } = desk;
  return {
    async screen() {
      const found = await db.case.findFirstOrThrow({ where: { customerId } });
      const refund = await db.refund.findFirst({ where: { customerId } });
      const change = await db.orderChange.findFirst({ where: { customerId } });
      return {
        ...{ case_id: found.id, case_version: found.version, order_id, seen_seq: 2 ** 30 },
        ...(refund && { refund_id: refund.id, version: refund.version }),
        ...(refund?.returnId && { return_id: refund.returnId, items: [KETTLE] }),
        ...{ receipt_id: refund && arrivalsOf(refund)[0]?.receiptId, as: "replacement" },
        ...(change && { change_id: change.id }),
        ...(found.conversationId && { conversation_id: found.conversationId }),
        ...{ note: "A note.", text: "Some words.", reference: "bank-1", outcome: "agreed" },
        ...{ send: false, made: true, handling: { kind: "assign", staff_id: desk.support.id } },
        ask: { kind: "goodwill", amount: "1.00", note: "For the wait." },
      };
    },
    async close() {
      const closing = { outcome: "done", closedById: desk.admin.id, closedAt: desk.clock.now() };
      for (const refund of await db.refund.findMany({ where: { customerId } }))
        if (refund.status === "failed")
          must(
            await runCommand(desk, desk.admin, "payByHand", {
              refund_id: refund.id,
              reference: "b",
            }),
          );
        else await moveRefund(desk, db, refund, { to: "withdrawn", actor: desk.admin });
      for (const task of await db.task.findMany({ where: { customerId } }))
        await closeTask(db, { ...task, ...closing });
    },
  };
}

/** Makes one new customer's case at each stage. */
export function caseScenes(desk: TestDesk): Record<string, () => Promise<CaseScene>> {
  const scene =
    (play: (order: Order) => Promise<unknown>, changes: object = {}) =>
    async (): Promise<CaseScene> => {
      const order = await addOrder(desk, {
        customer: { email: `${randomUUID()}@example.com` },
        ...changes,
      });
      await play(order);
      return sceneOf(desk, order);
    };
  const pending = (order: Order): Promise<Refund> =>
    addRefund(desk, order, { origin: { actor: desk.support, source: "staff" } });
  const approved = async (order: Order): Promise<Refund> =>
    must(
      await approveRefund(desk, desk.manager, { refund_id: (await pending(order)).id, version: 1 }),
    );
  const returning = (order: Order): Promise<Refund> =>
    addRefund(desk, order, { reason: "changed_mind" });
  const handedOver = async ({ customerId }: Order): Promise<string> =>
    must(await askForPerson(desk, customerId, { request_id: randomUUID() })).conversationId;
  return {
    pending: scene(pending),
    approved: scene(approved),
    returning: scene(returning),
    received: scene(async (order) => {
      const { returnId } = await returning(order);
      must(await receiveGoods(desk, desk.support, { return_id: returnId ?? "", items: [KETTLE] }));
    }),
    failed: scene(async (order) =>
      moveRefund(desk, desk.db, await approved(order), { to: "failed", actor: DESK }),
    ),
    held: scene(async (order) => {
      await pending(order);
      await desk.db.case.updateMany({ where: { orderId: order.id }, data: { escalated: true } });
    }),
    handedOver: scene(handedOver),
    declined: scene((order) => askRefund(desk, order, { reason: "unheard_of" })),
    email: scene(async ({ customerId }) => {
      const [id, createdAt] = [newId("eml"), desk.clock.now()];
      const words = { subject: "Your order", body: "Sample words.", fingerprint: id };
      await desk.db.emailDraft.create({
        data: {
          id,
          customerId,
          conversationId: id,
          runId: id,
          status: "pending",
          createdAt,
          ...words,
        },
      });
      await openTask(desk.db, {
        kind: "email",
        subjectId: id,
        customerId,
        summary: "",
        openedAt: createdAt,
      });
    }),
    change: scene(
      async ({ id, customerId }) => {
        must(
          await submitForm(desk, customerId, {
            request_id: id,
            order_id: id,
            reason: "cancelled",
            additional: false,
          }),
        );
        const change = await desk.db.orderChange.findFirstOrThrow({ where: { orderId: id } });
        must(await confirmChange(desk, customerId, change.id));
      },
      { status: "placed", delivered_at: null },
    ),
  };
}
