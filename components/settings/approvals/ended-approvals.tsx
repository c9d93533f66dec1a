import type { ReactNode } from "react";
import { Card } from "@/components/ui/page";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { label } from "@/lib/domain/words";
import type { StandingApprovalView } from "@/lib/views/settings/standing-approvals";

const COLUMNS: Column<StandingApprovalView>[] = [
  { head: "Rule", cell: ({ reason }) => label(reason) },
  { head: "Given by", cell: ({ managerName }) => managerName },
  { head: "Approved", numeric: true, cell: ({ approvedCount }) => approvedCount },
  { head: "Ended", cell: ({ endedAt }) => endedAt && <Time at={endedAt} /> },
  { head: "Why", cell: ({ endedWhy }) => endedWhy },
];

export function EndedApprovals({ approvals }: { approvals: StandingApprovalView[] }): ReactNode {
  return (
    <Card
      flush
      title="Ended standing approvals"
      description="The latest ones. The audit log has them all."
    >
      <Table
        label="Ended standing approvals"
        columns={COLUMNS}
        rows={approvals}
        rowKey={({ id }) => id}
      />
    </Card>
  );
}
