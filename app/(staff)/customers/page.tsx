import type { ReactNode } from "react";
import { Input } from "@/components/ui/fields";
import { FilterForm } from "@/components/ui/filter-form";
import { TextLink } from "@/components/ui/links";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import type { Column } from "@/components/ui/table";
import { ok } from "@/lib/domain/result";
import { customerPage, type Person } from "@/lib/views/orders/order-list";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Customers" };

const COLUMNS: Column<Person>[] = [
  {
    head: "Email",
    cell: ({ id, email }) => <TextLink href={`/customers/${id}`}>{email}</TextLink>,
  },
  { head: "Name", cell: ({ name }) => name },
];

export default async function CustomersPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("support");
  const filters = await pageQuery(props);
  const { q = "", cursor } = filters;
  return (
    <Page title="Customers">
      <FilterForm path="/customers" filters={filters}>
        <Input name="q" label="Email starts with" defaultValue={q} className="md:w-72" />
      </FilterForm>
      <PagedTable
        label="Customers"
        path="/customers"
        filters={filters}
        page={ok(await customerPage(desk.db, q.trim(), { limit: 50, cursor }))}
        columns={COLUMNS}
        rowKey={({ id }) => id}
        empty={
          <Empty title={q ? "No customer matches" : "No customers yet"}>
            They come with their orders.
          </Empty>
        }
      />
    </Page>
  );
}
