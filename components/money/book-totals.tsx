import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { type Column, Table } from "@/components/ui/table";
import { displayMinor } from "@/lib/domain/money";
import { type Postings, type Totals, unexplainedMinor } from "@/lib/refunds/books/totals";

function amount<Row extends { currency: string }>(
  head: string,
  minor: (row: Row) => bigint,
): Column<Row> {
  return { head, numeric: true, cell: (row) => displayMinor(minor(row), row.currency) };
}

const CURRENCY: Column<{ currency: string }> = {
  head: "Currency",
  cell: ({ currency }) => currency,
};

const TOTALS: Column<Totals>[] = [
  CURRENCY,
  amount("Approved", (row) => row.approvedMinor),
  amount("= Paid", (row) => row.paidMinor),
  amount("+ In flight", (row) => row.inFlightMinor),
  amount("+ Failed", (row) => row.failedMinor),
  {
    head: "Check",
    cell: (row) =>
      unexplainedMinor(row) === 0n ? (
        <Badge tone="good">Adds up</Badge>
      ) : (
        <Badge tone="bad">{displayMinor(unexplainedMinor(row), row.currency)} unexplained</Badge>
      ),
  },
];

const POSTINGS: Column<Postings>[] = [
  CURRENCY,
  amount("Payments", (row) => row.paymentsMinor),
  amount("Reversals", (row) => row.reversalsMinor),
  amount("Net", (row) => row.paymentsMinor + row.reversalsMinor),
];

export function ApprovedTotals({ totals }: { totals: Totals[] }): ReactNode {
  return (
    <Card
      title="Approved in this period"
      description="As those refunds stand now. Paid is read from the ledger."
      flush
    >
      {totals.length === 0 ? (
        <p className="px-4 py-3 text-muted">Nothing was approved in this period.</p>
      ) : (
        <Table label="Totals" columns={TOTALS} rows={totals} rowKey={({ currency }) => currency} />
      )}
    </Card>
  );
}

export function LedgerTotals({ postings }: { postings: Postings[] }): ReactNode {
  if (postings.length === 0) return null;
  return (
    <Card
      title="Booked in this period"
      description="By the ledger's own dates, so a past period's figures never change."
      flush
    >
      <Table
        label="Ledger"
        columns={POSTINGS}
        rows={postings}
        rowKey={({ currency }) => currency}
      />
    </Card>
  );
}
