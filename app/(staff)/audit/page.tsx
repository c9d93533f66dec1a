import type { ReactNode } from "react";
import { AUDIT_COLUMNS, actionName } from "@/components/reports/audit-columns";
import { buttonClass } from "@/components/ui/button";
import { Input } from "@/components/ui/fields";
import { Choice, FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import { address } from "@/lib/domain/address";
import { ok } from "@/lib/domain/result";
import { auditChoices, auditPage } from "@/lib/views/reports/audit-log";
import { auditQuery } from "@/lib/views/reports/audit-search";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Audit log" };

export default async function AuditPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(auditQuery, filters);
  const { actions, staff } = await auditChoices(desk.db);
  return (
    <Page
      title="Audit log"
      description="Who did what, and when. The database refuses to change or delete an entry."
      actions={
        query.ok && (
          <a
            href={address("/api/console/audit/export", { ...filters, cursor: null })}
            className={buttonClass()}
          >
            Export as CSV
          </a>
        )
      }
    >
      <FilterForm path="/audit" filters={filters}>
        <Input
          type="search"
          name="q"
          label="Search"
          placeholder="Order, refund, email, name or note"
          defaultValue={filters.q}
          className="col-span-2 md:min-w-56 md:flex-1"
        />
        <Choice
          name="action"
          label="Action"
          filters={filters}
          choices={Object.fromEntries(actions.map((action) => [action, actionName(action)]))}
        />
        <Choice
          name="actor"
          label="Member of staff"
          filters={filters}
          choices={Object.fromEntries(staff.map(({ id, name }) => [id, name]))}
        />
        <PeriodFields from={filters.from} to={filters.to} />
      </FilterForm>
      <PagedTable
        label="Audit entries"
        path="/audit"
        filters={filters}
        page={query.ok ? ok(await auditPage(desk.db, query.value)) : query}
        columns={AUDIT_COLUMNS}
        rowKey={(entry) => entry.seq}
        empty={
          <Empty title="No entry matches">
            Search finds entries that hold every word, each typed in full.
          </Empty>
        }
      />
    </Page>
  );
}
