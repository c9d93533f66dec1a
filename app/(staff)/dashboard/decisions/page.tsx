import type { ReactNode } from "react";
import { refundColumns } from "@/components/reports/refund-columns";
import { RefundBadge } from "@/components/ui/badge";
import { Input } from "@/components/ui/fields";
import { FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import { ok } from "@/lib/domain/result";
import { span } from "@/lib/domain/words";
import { type DecisionRow, decisionRows, decisionsQuery } from "@/lib/views/reports/dashboard-rows";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Decisions" };

const PATH = "/dashboard/decisions";

const COLUMNS = refundColumns<DecisionRow>([
  { head: "Waited", numeric: true, cell: ({ waitMs }) => span(waitMs) },
  { head: "Decided by", cell: ({ decider }) => decider },
  {
    head: "Status now",
    cell: (refund) => <RefundBadge {...refund} />,
  },
]);

export default async function DecisionsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(decisionsQuery, filters);
  return (
    <Page
      title="Decisions"
      description="Refunds that were approved or rejected, and how long each waited for it."
    >
      <FilterForm path={PATH} filters={filters}>
        <PeriodFields from={filters.from} to={filters.to} />
        <Input
          type="number"
          min={0}
          name="seconds_above"
          label="Waited over (seconds)"
          defaultValue={filters.seconds_above}
        />
      </FilterForm>
      <PagedTable
        label="Decisions"
        path={PATH}
        filters={filters}
        page={query.ok ? ok(await decisionRows(desk.db, query.value)) : query}
        columns={COLUMNS}
        rowKey={(refund) => refund.id}
        empty={<Empty title="No decision matches">Widen the period, or clear a filter.</Empty>}
      />
    </Page>
  );
}
