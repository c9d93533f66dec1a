import type { ReactNode } from "react";
import { Table } from "@/components/ui/table";
import type { Skip } from "@/lib/imports/entry";

export function SkippedTable({ rows }: { rows: Skip[] }): ReactNode {
  return (
    <Table
      label="Rows and reasons"
      rows={rows}
      rowKey={({ row }) => row}
      columns={[
        { head: "Row", cell: ({ row }) => row },
        {
          head: "Order",
          cell: ({ order_id }) => <span className="whitespace-nowrap">{order_id ?? "None"}</span>,
        },
        { head: "Reason", cell: ({ message }) => <p className="min-w-48">{message}</p> },
      ]}
    />
  );
}
