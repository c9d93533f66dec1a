import type { ReactNode } from "react";
import { RUN_COLUMNS } from "@/components/runs/run-columns";
import { Input } from "@/components/ui/fields";
import { Choice, FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import { currentSettings } from "@/lib/desk/settings/read";
import { MODES } from "@/lib/desk/settings/schema";
import { ok } from "@/lib/domain/result";
import { rulesOf } from "@/lib/domain/rights";
import { STOP_NAMES } from "@/lib/domain/stop-reasons";
import { TASK_CLASSES } from "@/lib/domain/task-class";
import { runList, runListQuery } from "@/lib/views/runs/run-list";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Runs" };

export default async function RunsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(runListQuery, filters);
  const rules = rulesOf(await currentSettings(desk.db));
  return (
    <Page
      title="Runs"
      description="One run answers one customer message. Open it to see what the assistant did, why it stopped and what it cost."
    >
      <FilterForm path="/runs" filters={filters}>
        <PeriodFields from={filters.from} to={filters.to} />
        <Choice
          name="stop_reason"
          label="Stop reason"
          filters={filters}
          choices={{ running: "Not ended yet", ...STOP_NAMES }}
        />
        <Choice name="mode" label="Mode" filters={filters} choices={[...MODES]} />
        <Choice
          name="task_class"
          label="Task class"
          filters={filters}
          choices={[...TASK_CLASSES]}
        />
        <Choice
          name="refund_reason"
          label="Refund reason"
          filters={filters}
          choices={rules.map((rule) => rule.reason)}
        />
        <Input
          name="customer"
          label="Customer's email"
          defaultValue={filters.customer}
          className="md:w-64"
        />
        <Input
          name="cost_above"
          label="Cost above"
          inputMode="decimal"
          defaultValue={filters.cost_above}
          className="md:w-28"
        />
        {/* The dashboard's links set these. */}
        {filters.currency && (
          <Choice name="currency" label="Currency" filters={filters} choices={[]} />
        )}
        {filters.scripted && (
          <Choice
            name="scripted"
            label="Model"
            filters={filters}
            choices={{ false: "Not scripted", true: "Scripted" }}
          />
        )}
        {filters.estimated && (
          <Choice
            name="estimated"
            label="Cost is"
            filters={filters}
            choices={{ false: "Exact", true: "Estimated" }}
          />
        )}
      </FilterForm>
      <PagedTable
        label="Runs"
        path="/runs"
        filters={filters}
        page={query.ok ? ok(await runList(desk.db, query.value)) : query}
        columns={RUN_COLUMNS}
        rowKey={(run) => run.id}
        empty={
          Object.keys(filters).length > 0 ? (
            <Empty title="No run matches">Widen the period, or clear a filter.</Empty>
          ) : (
            <Empty title="No runs yet">
              The first one appears when a customer sends a message in the chat.
            </Empty>
          )
        }
      />
    </Page>
  );
}
