import type { ReactNode } from "react";
import { RefundBadge, ScriptedBadge } from "@/components/ui/badge";
import { OrderLink, TextLink } from "@/components/ui/links";
import { None } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { OrderChange, Refund, Run } from "@/lib/db/types";
import { displayCost } from "@/lib/domain/cost";
import { displayMinor } from "@/lib/domain/money";
import { reasonName } from "@/lib/domain/policy";
import { STOP_NAMES } from "@/lib/domain/stop-reasons";

const CHANGE_STATUSES: Record<OrderChange["status"], string> = {
  preview: "Waits for the customer",
  requested: "Requested",
  done: "Done",
  restoring: "Being restored",
  restored: "Restored",
  dropped: "Not made",
};

export function RefundTable({ refunds }: { refunds: Refund[] }): ReactNode {
  if (refunds.length === 0) return <None>No refunds.</None>;
  return (
    <Table
      label="Refunds"
      rows={refunds}
      rowKey={({ id }) => id}
      columns={[
        { head: "Order", cell: ({ orderId }) => <OrderLink id={orderId} /> },
        { head: "Requested", cell: ({ createdAt }) => <Time at={createdAt} /> },
        { head: "Reason", cell: (refund) => reasonName(refund) },
        {
          head: "Status",
          cell: (refund) => <RefundBadge {...refund} />,
        },
        {
          head: "Amount",
          numeric: true,
          cell: ({ amountMinor, currency }) => displayMinor(amountMinor, currency),
        },
      ]}
    />
  );
}

export function ChangeTable({ changes }: { changes: OrderChange[] }): ReactNode {
  return (
    <Table
      label="Changes"
      rows={changes}
      rowKey={({ id }) => id}
      columns={[
        { head: "Order", cell: ({ orderId }) => <OrderLink id={orderId} /> },
        { head: "Asked", cell: ({ createdAt }) => <Time at={createdAt} /> },
        {
          head: "Change",
          cell: ({ toStartsAt }) =>
            toStartsAt ? (
              <>
                Move to <Time at={toStartsAt} />
              </>
            ) : (
              "Cancel"
            ),
        },
        { head: "Status", cell: ({ status }) => CHANGE_STATUSES[status] },
      ]}
    />
  );
}

export function ConversationLinks({
  conversations,
}: {
  conversations: { id: string; title: string; at: Date | string }[];
}): ReactNode {
  if (conversations.length === 0) return <None>No conversations.</None>;
  return (
    <ul className="divide-y">
      {conversations.map(({ id, title, at }) => (
        <li key={id} className="px-4 py-2">
          <TextLink href={`/conversations/${id}`}>{title || "Untitled"}</TextLink>
          <p className="text-muted text-xs">
            <Time at={at} />
          </p>
        </li>
      ))}
    </ul>
  );
}

export function RunLinks({ runs }: { runs: Run[] }): ReactNode {
  if (runs.length === 0) return <None>No runs.</None>;
  return (
    <ul className="divide-y">
      {runs.map(({ id, stopReason, scripted, createdAt, costNano, costEstimated, currency }) => (
        <li key={id} className="px-4 py-2">
          <p className="flex flex-wrap items-center justify-between gap-x-2">
            <TextLink href={`/runs/${id}`}>
              {stopReason ? STOP_NAMES[stopReason] : "Running"}
            </TextLink>
            {scripted && <ScriptedBadge />}
          </p>
          <p className="text-muted text-xs">
            <Time at={createdAt} /> · {displayCost(costNano, currency)}
            {costEstimated && " (estimated)"}
          </p>
        </li>
      ))}
    </ul>
  );
}
