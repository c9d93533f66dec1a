import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMinor, toMoney } from "@/lib/domain/money";
import type { OutsideSource } from "@/lib/domain/outside-refunds";
import type { OrderHistory } from "@/lib/views/orders/order-history";
import { CorrectFigureButton } from "./correct-figure";

const SOURCES: Record<OutsideSource, string> = {
  provider: "The payment provider",
  sheet: "An imported file",
  shop: "The shop",
  settled: "Set by a manager, or carried over",
};

export function OutsideRefunds({
  order,
  outside,
  mayCorrect,
}: Pick<OrderHistory, "order" | "outside"> & { mayCorrect: boolean }): ReactNode {
  if (outside.length === 0) return null;
  const show = (minor: bigint): string => displayMinor(minor, order.currency);
  const counted = toMoney(order.refundedElsewhereMinor, order.currency);
  return (
    <Card
      title="Refunds in other records"
      description={`${show(order.refundedElsewhereMinor)} counts as refunded outside the desk.`}
      actions={mayCorrect && <CorrectFigureButton orderId={order.id} counted={counted} />}
      flush
    >
      <Table
        label="Refunds in other records"
        rows={outside}
        rowKey={({ id }) => id}
        columns={[
          { head: "First seen", wideOnly: true, cell: ({ seenAt }) => <Time at={seenAt} /> },
          { head: "Told by", cell: ({ source }) => SOURCES[source] },
          { head: "Amount", numeric: true, cell: ({ amountMinor }) => show(amountMinor) },
          {
            head: "The desk's own",
            numeric: true,
            cell: (row) => show(row.amountMinor - row.countedMinor),
          },
        ]}
      />
    </Card>
  );
}
