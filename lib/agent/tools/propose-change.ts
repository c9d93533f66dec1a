import { saying } from "@/lib/domain/saying";
import { findOwnOrder } from "@/lib/orders/own-orders";
import { changeSaid } from "@/lib/refunds/order-changes/describe-change";
import { previewChange, type WantedChange } from "@/lib/refunds/order-changes/preview-change";
import { showCard } from "@/lib/threads/show-card";
import { notDue, refused, type ToolAnswer, type ToolContext } from "./define-tool";

/** Shows the customer a preview. Only their own click changes the order: no tool can confirm it. */
export async function proposeChange(
  writtenId: string,
  wish: WantedChange,
  { desk, tx, run }: ToolContext,
): Promise<ToolAnswer> {
  const order = await findOwnOrder(tx, run.customerId, writtenId);
  if (!order.ok) return refused(order);
  const order_id = order.value.id;
  const previewed = await previewChange(desk, tx, run.settings, { orderId: order_id, wish, run });
  if (!previewed.ok) {
    if (previewed.code === "already_done")
      return {
        outcome: "already_done",
        result: { order_id, status: "already_done" },
        says: previewed.says,
      };
    return previewed.code === "cannot_change" ? notDue(previewed) : refused(previewed);
  }
  const { change, repeat } = previewed.value;
  await showCard(tx, {
    conversationId: run.conversationId,
    runId: run.id,
    orderChangeId: change.id,
    createdAt: desk.clock.now(),
  });
  const next = change.status === "preview" ? [saying("run.press_confirm")] : [];
  return {
    outcome: repeat ? "already_done" : "ok",
    result: { order_id, status: change.status },
    says: [changeSaid(change), ...next],
  };
}
