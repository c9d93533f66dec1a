import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Choice, FilterForm, PeriodFields, readFilters } from "@/components/ui/filter-form";
import { TextLink } from "@/components/ui/links";
import { Page } from "@/components/ui/page";
import { PagedTable } from "@/components/ui/paged-table";
import { Empty } from "@/components/ui/states";
import type { Column } from "@/components/ui/table";
import { address } from "@/lib/domain/address";
import { ok } from "@/lib/domain/result";
import { span } from "@/lib/domain/words";
import {
  CONTACTS_PATH,
  type ContactRow,
  contactRows,
  contactsQuery,
} from "@/lib/views/reports/contact-rows";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata = { title: "Contacts" };

const FILTERS = {
  settled: "Settled without a person’s reply",
  answered: "Answered",
  by_person: "Answered by a person",
};

const COLUMNS: Column<ContactRow>[] = [
  {
    head: "Contact",
    cell: ({ id, title }) => (
      <TextLink href={address("/inbox", { conversation: id })} className="block min-w-48">
        {title}
      </TextLink>
    ),
  },
  { head: "Customer", cell: ({ customer }) => customer },
  { head: "Day", cell: ({ day }) => <span className="whitespace-nowrap">{day}</span> },
  {
    head: "First answer",
    numeric: true,
    cell: ({ answerMs }) => (answerMs === null ? "None" : span(answerMs)),
  },
  {
    head: "A person’s reply",
    numeric: true,
    cell: ({ personMs, settled }) =>
      personMs === null ? settled && <Badge tone="good">Settled without</Badge> : span(personMs),
  },
];

export default async function ContactsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const filters = await pageQuery(props);
  const query = readFilters(contactsQuery, filters);
  return (
    <Page
      title="Contacts"
      description="Conversations, on the shop’s day that the customer first wrote. Each opens its case, if it has one."
    >
      <FilterForm path={CONTACTS_PATH} filters={filters}>
        <PeriodFields from={filters.from} to={filters.to} zone={null} />
        <Choice name="only" label="Show" filters={filters} choices={FILTERS} />
        {filters.demo && (
          <Choice
            name="demo"
            label="Data"
            filters={filters}
            choices={{ false: "Not demo", true: "Demo" }}
          />
        )}
      </FilterForm>
      <PagedTable
        label="Contacts"
        path={CONTACTS_PATH}
        filters={filters}
        page={query.ok ? ok(await contactRows(desk.db, query.value)) : query}
        columns={COLUMNS}
        rowKey={(contact) => contact.id}
        empty={<Empty title="No contact matches">Widen the period, or clear a filter.</Empty>}
      />
    </Page>
  );
}
