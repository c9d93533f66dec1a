import type { OrderStatus } from "@/lib/domain/order";
import { keyword, meanings } from "./cell-text";
import type { OrderCells } from "./order-cells";
import { UNPAID } from "./order-paid";

export const STATUSES = meanings<OrderStatus>({
  placed: `placed unfulfilled unshipped processing paid open new confirmed booked scheduled in_progress pending_fulfillment awaiting_fulfillment awaiting_shipment request_declined ready_for_pickup ready_for_delivery ${UNPAID}`,
  shipped:
    "shipped dispatched sent in_transit out_for_delivery partial partially_fulfilled partially_shipped partially_delivered",
  delivered:
    "delivered fulfilled completed complete collected picked_up returned fulfillment_not_required not_required",
  cancelled: "cancelled canceled restocked voided refunded",
});

/** Shopify's "fulfilled" says that the goods left, or that none had to, and not that they came. */
export function isOnlyDispatched(cells: OrderCells): boolean {
  const word = keyword(cells.text("status") ?? "");
  return (
    !cells.date("delivered_at") &&
    (word.endsWith("not_required") || (cells.sheet.layout === "shopify" && word !== "delivered"))
  );
}

export function readStatus(cells: OrderCells): OrderStatus | undefined {
  if (cells.date("cancelled_at")) return "cancelled";
  // "Partially refunded" is about the money, and leaves the goods to the delivery date.
  const aboutGoods = !["", "partially_refunded"].includes(keyword(cells.text("status") ?? ""));
  if (aboutGoods) return cells.word("status", STATUSES, "placed, shipped, delivered or cancelled");
  if (cells.date("delivered_at")) return "delivered";
  const { layout, options } = cells.sheet;
  if (layout === "shopify") return cells.date("shipped_at") ? "delivered" : "placed";
  if (layout === "stripe" && !options.status) {
    cells.assume(
      "status",
      "status",
      "is not in Stripe's export. Set status, such as status=delivered",
      {
        about: "money",
        text: "This order came from Stripe's list of payments, which does not say whether it was delivered.",
      },
    );
    return "placed";
  }
  return (
    options.status ??
    cells.complain("status", {
      doubt: "is not stated. Set status, such as status=delivered",
      option: "status",
    })
  );
}
