import { OrderLink, TextLink } from "@/components/ui/links";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { label } from "@/lib/domain/words";
import type { RefundRow } from "@/lib/views/reports/dashboard-rows";

/** What every list of refunds behind the dashboard shows, around the list's `own` columns. */
export function refundColumns<Row extends RefundRow>(own: Column<Row>[]): Column<Row>[] {
  return [
    {
      head: "Order",
      cell: ({ orderId }) => <OrderLink id={orderId} />,
    },
    { head: "Reason", cell: ({ reason }) => label(reason) },
    { head: "Amount", numeric: true, cell: ({ amount }) => amount },
    ...own,
    { head: "When", cell: ({ at }) => <Time at={at} /> },
    {
      head: "Run",
      cell: ({ runId }) => runId && <TextLink href={`/runs/${runId}`}>Trace</TextLink>,
    },
  ];
}
