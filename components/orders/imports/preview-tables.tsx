import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { count, label } from "@/lib/domain/words";
import type { Preview } from "@/lib/imports/preview-import";
import { SkippedTable } from "./skipped-table";

export function PreviewTables({ preview }: { preview: Preview }): ReactNode {
  const { ready, orders, paidTotals, skipped, skippedCount, questions } = preview;
  const firstOf = (shown: number, all: number): string =>
    shown < all ? ` These are the first ${shown}.` : "";
  return (
    <>
      {ready > 0 && (
        <Card
          flush
          title={`${count(ready, "order")} ready`}
          description={`Paid in all: ${paidTotals.join(" and ")}.${firstOf(orders.length, ready)}`}
        >
          <Table
            label="Preview of the orders"
            rows={orders}
            rowKey={({ id }) => id}
            columns={[
              {
                head: "Order",
                cell: ({ id }) => <span className="whitespace-nowrap font-medium">{id}</span>,
              },
              {
                head: "Customer",
                cell: ({ email }) => <span className="whitespace-nowrap">{email}</span>,
              },
              { head: "Items", cell: ({ items }) => <p className="min-w-40">{items}</p> },
              {
                head: "Status",
                cell: ({ status }) => <span className="whitespace-nowrap">{label(status)}</span>,
              },
              {
                head: "Placed",
                cell: ({ placedAt }) => (placedAt ? <Time at={placedAt} /> : "No date"),
              },
              { head: "Paid", numeric: true, cell: ({ paid }) => paid },
              { head: "Refunded", numeric: true, cell: ({ refunded }) => refunded },
            ]}
          />
        </Card>
      )}
      {skippedCount > 0 && Object.keys(questions).length === 0 && (
        <Card
          flush
          title={`${count(skippedCount, "row")} will be skipped`}
          description={`The rest can be imported without them.${firstOf(skipped.length, skippedCount)}`}
        >
          <SkippedTable rows={skipped} />
        </Card>
      )}
    </>
  );
}
