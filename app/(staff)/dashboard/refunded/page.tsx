import type { ReactNode } from "react";
import { LedgerTotals } from "@/components/money/book-totals";
import { DownloadButton } from "@/components/money/download-button";
import { TestMode } from "@/components/money/test-mode";
import { refundColumns } from "@/components/reports/refund-columns";
import { Badge } from "@/components/ui/badge";
import { Choice, FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import { currentSettings } from "@/lib/desk/settings/read";
import { PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { ok } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { label } from "@/lib/domain/words";
import { type LedgerRow, ledgerQuery, ledgerRows, postingsOf } from "@/lib/views/money/ledger";
import { inTestMode } from "@/lib/views/money/payouts";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Ledger" };

const PATH = "/dashboard/refunded";

const COLUMNS = refundColumns<LedgerRow>([
  { head: "Of it, tax", numeric: true, cell: ({ tax }) => tax },
  { head: "Country", cell: ({ country }) => country },
  {
    head: "Entry",
    cell: ({ kind }) => <Badge tone={kind === "payment" ? "good" : "bad"}>{label(kind)}</Badge>,
  },
  { head: "Through", cell: ({ provider }) => PROVIDER_LABELS[provider] },
  { head: "Booked on", cell: ({ day }) => <span className="whitespace-nowrap">{day}</span> },
]);

export default async function RefundedPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(ledgerQuery, filters);
  const { policy, shop } = await currentSettings(desk.db);
  return (
    <Page
      title="Ledger"
      description={`Every payment, and every payment taken back, on its own day. The shop's time zone is ${shop.time_zone}.`}
    >
      <TestMode labels={inTestMode(desk)} />
      <FilterForm
        path={PATH}
        filters={filters}
        actions={<DownloadButton path="/api/console/ledger/export">Download CSV</DownloadButton>}
      >
        <PeriodFields from={filters.from} to={filters.to} zone={null} />
        <Choice
          name="reason"
          label="Reason"
          filters={filters}
          choices={[
            ...rulesOf({ policy, shop }).map((rule) => rule.reason),
            "goodwill",
            "overpayment",
          ]}
        />
        {filters.currency && (
          <Choice name="currency" label="Currency" filters={filters} choices={[]} />
        )}
        {filters.demo && (
          <Choice
            name="demo"
            label="Payments"
            filters={filters}
            choices={{ false: "Not demo", true: "Demo" }}
          />
        )}
      </FilterForm>
      {query.ok && <LedgerTotals postings={await postingsOf(desk.db, query.value)} />}
      <PagedTable
        label="Ledger entries"
        path={PATH}
        filters={filters}
        page={query.ok ? ok(await ledgerRows(desk.db, query.value)) : query}
        columns={COLUMNS}
        rowKey={(entry) => entry.seq}
        empty={<Empty title="No payment matches">Widen the period, or clear a filter.</Empty>}
      />
    </Page>
  );
}
