import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { OrderLink, TextLink } from "@/components/ui/links";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMinor } from "@/lib/domain/money";
import { type Order, statusWord } from "@/lib/domain/order";
import { writtenDate } from "@/lib/domain/order-dates";
import { clip, label } from "@/lib/domain/words";

export function OrderBadge({ order }: { order: Order }): ReactNode {
  return (
    <Badge tone={order.status === "cancelled" ? "warn" : "neutral"}>
      {label(statusWord(order))}
    </Badge>
  );
}

function Placed({ order }: { order: Order }): ReactNode {
  const at = writtenDate(order, "placedAt");
  return at ? <Time at={at} /> : "–";
}

function refunded({ deskMinor, refundedElsewhereMinor, currency }: Order): string {
  const minor = deskMinor + refundedElsewhereMinor;
  return minor > 0n ? displayMinor(minor, currency) : "–";
}

/** Without `emails`, it leaves out the customer. */
export function OrderTable({
  orders,
  emails,
}: {
  orders: Order[];
  emails?: Map<string, string>;
}): ReactNode {
  const customer: Column<Order> = {
    head: "Customer",
    wideOnly: true,
    cell: ({ customerId }) => (
      <TextLink href={`/customers/${customerId}`}>{emails?.get(customerId)}</TextLink>
    ),
  };
  const columns: Column<Order>[] = [
    {
      head: "Order",
      cell: ({ id }) => (
        <span className="whitespace-nowrap">
          <OrderLink id={id} />
        </span>
      ),
    },
    ...(emails ? [customer] : []),
    {
      head: "Items",
      wideOnly: true,
      cell: ({ lines }) => (
        <span className="block max-w-48 truncate">
          {clip(lines.map(({ name }) => name).join(", "), 80)}
        </span>
      ),
    },
    {
      head: "Placed",
      wideOnly: true,
      cell: (order) => <Placed order={order} />,
    },
    { head: "Status", cell: (order) => <OrderBadge order={order} /> },
    {
      head: "Paid",
      numeric: true,
      cell: ({ paidMinor, currency }) => displayMinor(paidMinor, currency),
    },
    { head: "Refunded or held", wideOnly: true, numeric: true, cell: refunded },
  ];
  return <Table label="Orders" columns={columns} rows={orders} rowKey={({ id }) => id} />;
}
