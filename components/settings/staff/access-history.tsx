import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { AccessChange } from "@/lib/views/settings/staff";

const COLUMNS: Column<AccessChange>[] = [
  { head: "When", cell: ({ at }) => <Time at={at} /> },
  { head: "Person", cell: ({ person }) => <span className="whitespace-nowrap">{person}</span> },
  { head: "Change", cell: ({ change }) => <span className="whitespace-nowrap">{change}</span> },
  { head: "By", cell: ({ by }) => <span className="whitespace-nowrap">{by}</span> },
];

export function AccessHistory({ changes }: { changes: AccessChange[] }): ReactNode {
  return (
    <Card title="Latest changes" description="The audit log has them all." flush>
      {changes.length === 0 ? (
        <Empty title="No changes yet" />
      ) : (
        <Table label="History" columns={COLUMNS} rows={changes} rowKey={({ seq }) => seq} />
      )}
    </Card>
  );
}
