import type { ReactNode } from "react";
import { Badge, RefundBadge, type Tone } from "@/components/ui/badge";
import { OrderLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { None, Notice } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMinor } from "@/lib/domain/money";
import { PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { count } from "@/lib/domain/words";
import type { Line, Match } from "@/lib/views/money/books/lines";
import {
  type Comparison,
  LINES_SHOWN,
  type Reconciliation,
} from "@/lib/views/money/books/reconcile";

const MATCHES: Record<Match, [Tone, string]> = {
  matched: ["good", "Matches PROVIDER"],
  made_outside: ["warn", "Made outside the desk"],
  missing_at_provider: ["bad", "Missing at PROVIDER"],
  another_amount: ["bad", "Another amount"],
  another_status: ["warn", "Another status"],
  not_at_provider_yet: ["neutral", "Not at PROVIDER yet"],
  never_paid: ["neutral", "Nothing left PROVIDER"],
  not_checked: ["warn", "Not checked"],
  by_hand: ["neutral", "By hand"],
  demo: ["neutral", "Demo: no money moved"],
};

const COLUMNS: Column<Line>[] = [
  {
    head: "Order",
    cell: ({ orderId }) =>
      orderId ? (
        <OrderLink id={orderId} title={orderId} className="block max-w-40 truncate" />
      ) : (
        <span className="whitespace-nowrap text-muted">None here</span>
      ),
  },
  {
    head: "Match",
    cell: ({ match, provider }) => (
      <Badge tone={MATCHES[match][0]}>
        {MATCHES[match][1].replace("PROVIDER", PROVIDER_LABELS[provider])}
      </Badge>
    ),
  },
  {
    head: "Amount",
    numeric: true,
    cell: ({ ours, currency }) => ours && displayMinor(ours.amountMinor, currency),
  },
  {
    head: "Status",
    cell: ({ ours }) => ours && <RefundBadge status={ours.status} provider={ours.provider} />,
  },
  {
    head: "At the provider",
    numeric: true,
    cell: ({ theirs, currency }) =>
      theirs &&
      `${displayMinor(theirs.amountMinor, theirs.currency ?? currency)}${theirs.status === "succeeded" ? "" : ` (${theirs.status})`}`,
  },
  { head: "Approved", cell: ({ at }) => at && <Time at={at} /> },
  {
    head: "Reference",
    cell: ({ ours, theirs }) => {
      const reference = ours?.providerReference ?? theirs?.id;
      return (
        <span title={reference} className="block max-w-48 truncate text-muted">
          {reference}
        </span>
      );
    },
  },
];

function Lines({ label, lines }: { label: string; lines: Line[] }): ReactNode {
  return (
    <Table
      label={label}
      columns={COLUMNS}
      rows={lines}
      rowKey={({ ours, theirs }) => ours?.id ?? theirs?.id ?? ""}
    />
  );
}

function Differences({
  label,
  unread,
  matched,
  unchecked,
  differenceCount,
  differences,
}: Comparison): ReactNode {
  if (unread)
    return (
      <Notice tone="bad">
        Nothing was compared with {label}. {unread}
      </Notice>
    );
  const description = [
    `${label}'s record was read just now. Matched: ${count(matched, "refund")}.`,
    unchecked > 0 && `Not checked: ${count(unchecked, "refund")}.`,
    (unchecked > 0 || differenceCount > differences.length) &&
      "Download the comparison for the rest.",
  ];
  return (
    <Card
      title={`${count(differenceCount, "difference")} from ${label}`}
      description={description.filter(Boolean).join(" ")}
      flush
    >
      {differenceCount === 0 ? (
        <None>
          No refund was found to be made outside the desk, missing at {label}, or of another amount.
        </None>
      ) : (
        <Lines label="Differences" lines={differences} />
      )}
    </Card>
  );
}

export async function BookLines({
  reconciling,
}: {
  reconciling: Promise<Reconciliation>;
}): Promise<ReactNode> {
  const found = await reconciling;
  return (
    <>
      {found.comparisons.map((each) => (
        <Differences key={each.label} {...each} />
      ))}
      {found.latest.length > 0 && (
        <Card
          title="Line by line"
          description={
            found.latest.length === LINES_SHOWN &&
            `The latest ${LINES_SHOWN}. Download the comparison for every line.`
          }
          flush
        >
          <Lines label="Refunds" lines={found.latest} />
        </Card>
      )}
    </>
  );
}
