import { clsx } from "clsx";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { displayMinor } from "@/lib/domain/money";
import { isHourly, type Order, refundableMinor, toQuantity } from "@/lib/domain/order";
import { sharedByValue } from "@/lib/domain/shares";

function howShared(order: Order): string | undefined {
  const shared = sharedByValue(order).join(" and ");
  return shared
    ? `The shop did not itemise the ${shared}, so the desk shares that by value.`
    : undefined;
}

export function OrderLines({ order }: { order: Order }): ReactNode {
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const totals = [
    { name: "Discount", minor: -order.discountMinor },
    { name: order.taxIncluded ? "Tax, within the prices" : "Tax", minor: order.taxMinor },
    { name: "Shipping", minor: order.shippingMinor },
    { name: "Paid", minor: order.paidMinor, main: true },
    { name: "Refunded outside the desk", minor: -order.refundedElsewhereMinor },
    { name: "Refunded or held by the desk", minor: -order.deskMinor },
    { name: "Given as store credit", minor: -order.creditMinor },
    { name: "Left to refund", minor: refundableMinor(order), main: true },
  ].filter(({ minor, main }) => main || minor !== 0n);
  return (
    <Card title="Items" description={howShared(order)} flush>
      <Table
        label="Lines"
        rows={order.lines}
        rowKey={({ id }) => id}
        columns={[
          {
            head: "Item",
            cell: ({ name, description, sku }) => (
              <>
                {name}
                <span className="block text-muted text-xs">
                  {[sku, description].filter(Boolean).join(" · ")}
                </span>
              </>
            ),
          },
          {
            head: "Quantity",
            numeric: true,
            cell: (line) => `${toQuantity(line.quantityMilli)}${isHourly(line) ? " h" : ""}`,
          },
          {
            head: "Price",
            numeric: true,
            wideOnly: true,
            cell: ({ unitPriceMinor }) => show(unitPriceMinor),
          },
          { head: "Paid", numeric: true, cell: ({ shareMinor }) => show(shareMinor) },
        ]}
      />
      <dl className="flex flex-col gap-1 border-t px-4 py-3">
        {totals.map(({ name, minor, main }) => (
          <div
            key={name}
            className={clsx("flex justify-between gap-4", main ? "font-medium" : "text-muted")}
          >
            <dt>{name}</dt>
            <dd>{show(minor)}</dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
