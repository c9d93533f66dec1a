import type { ReactNode } from "react";
import { refundColumns } from "@/components/reports/refund-columns";
import { Badge } from "@/components/ui/badge";
import { Choice, FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import { currentSettings } from "@/lib/desk/settings/read";
import { PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { ok } from "@/lib/domain/result";
import { label } from "@/lib/domain/words";
import { type RefundedRow, refundedQuery, refundedRows } from "@/lib/views/reports/dashboard-rows";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Ledger" };

const PATH = "/dashboard/refunded";

const COLUMNS = refundColumns<RefundedRow>([
  {
    head: "Entry",
    cell: ({ kind }) => <Badge tone={kind === "payment" ? "good" : "bad"}>{label(kind)}</Badge>,
  },
  { head: "Through", cell: ({ provider }) => PROVIDER_LABELS[provider] },
]);

export default async function RefundedPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(refundedQuery, filters);
  const { policy } = await currentSettings(desk.db);
  return (
    <Page
      title="Ledger"
      description="The ledger's entries. A payment that the provider took back is reversed on the day that it did so."
    >
      <FilterForm path={PATH} filters={filters}>
        <PeriodFields from={filters.from} to={filters.to} />
        <Choice
          name="reason"
          label="Reason"
          filters={filters}
          choices={[...policy.rules.map((rule) => rule.reason), "goodwill"]}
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
      <PagedTable
        label="Ledger entries"
        path={PATH}
        filters={filters}
        page={query.ok ? ok(await refundedRows(desk.db, query.value)) : query}
        columns={COLUMNS}
        rowKey={(entry) => entry.seq}
        empty={<Empty title="No payment matches">Widen the period, or clear a filter.</Empty>}
      />
    </Page>
  );
}
