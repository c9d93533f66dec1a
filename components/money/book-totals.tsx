import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { None } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { displayMinor } from "@/lib/domain/money";
import type { Totals } from "@/lib/views/money/books/totals";
import type { Postings } from "@/lib/views/money/ledger";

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
      row.unexplainedMinor === 0n ? (
        <Badge tone="good">Adds up</Badge>
      ) : (
        <Badge tone="bad">{displayMinor(row.unexplainedMinor, row.currency)} unexplained</Badge>
      ),
  },
];

const POSTINGS: Column<Postings>[] = [
  CURRENCY,
  amount("Payments", (row) => row.paymentsMinor),
  amount("Reversals", (row) => row.reversalsMinor),
  amount("Net", (row) => row.paymentsMinor + row.reversalsMinor),
  amount("Of it, tax", (row) => row.taxMinor),
];

export function ApprovedTotals({ totals }: { totals: Totals[] }): ReactNode {
  return (
    <Card
      title="From approval to payment"
      description="What happened in this period. Paid is the ledger's net. In flight is negative when more of the earlier approvals ended than new ones were left waiting."
      flush
    >
      {totals.length === 0 ? (
        <None>Nothing was approved or paid in this period.</None>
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
