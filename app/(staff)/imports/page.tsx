import type { Metadata } from "next";
import Link from "next/link";
import type { ReactNode } from "react";
import { ImportBadge } from "@/components/orders/imports/import-badge";
import { ImportForm } from "@/components/orders/imports/import-form";
import { ButtonLink } from "@/components/ui/button";
import { Card, Page } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { listImports } from "@/lib/views/orders/imports";
import { type PageProps, pageQuery, requireStaff } from "@/lib/web/pages";

export const metadata: Metadata = { title: "Import orders" };

export default async function ImportsPage(props: PageProps): Promise<ReactNode> {
  const { desk } = await requireStaff("manager");
  const { cursor } = await pageQuery(props);
  const { data, next_cursor } = await listImports(desk.db, { limit: 20, cursor }, desk.clock.now());
  return (
    <Page
      title="Import orders"
      description="Import again as often as you like: orders are updated, and the desk's own refunds are kept."
    >
      <ImportForm />
      <Card
        title="Earlier imports"
        flush
        actions={
          next_cursor && (
            <ButtonLink size="small" href={`/imports?cursor=${next_cursor}`}>
              Older
            </ButtonLink>
          )
        }
      >
        {data.length === 0 ? (
          <Empty title="Nothing has been imported yet">
            Imports from this page, the API and the command line are listed here.
          </Empty>
        ) : (
          <Table
            label="List of imports"
            rows={data}
            rowKey={({ id }) => id}
            columns={[
              {
                head: "File",
                cell: ({ id, fileName }) => (
                  <Link
                    href={`/imports/${id}`}
                    prefetch={false}
                    className="whitespace-nowrap font-medium text-accent hover:underline"
                  >
                    {fileName ?? "Sent to the API"}
                  </Link>
                ),
              },
              { head: "State", cell: ({ state }) => <ImportBadge state={state} /> },
              {
                head: "Imported",
                numeric: true,
                cell: ({ imported }) => imported.toLocaleString("en"),
              },
              {
                head: "Skipped",
                numeric: true,
                cell: ({ skippedCount }) => skippedCount.toLocaleString("en"),
              },
              {
                head: "By",
                cell: ({ author }) => <span className="whitespace-nowrap">{author}</span>,
              },
              { head: "Started", cell: ({ startedAt }) => <Time at={startedAt} /> },
            ]}
          />
        )}
      </Card>
    </Page>
  );
}
