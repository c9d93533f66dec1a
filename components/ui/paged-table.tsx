import type { ReactNode } from "react";
import { address } from "@/lib/domain/address";
import type { Result } from "@/lib/domain/result";
import type { Page } from "@/lib/views/page";
import { ButtonLink } from "./button";
import type { Filters } from "./filter-form";
import { Card } from "./page";
import { Notice } from "./states";
import { type Column, Table } from "./table";

interface PagedTableProps<Row> {
  label: string;
  path: string;
  filters: Filters;
  /** A refusal says what is wrong with the filters. */
  page: Result<Page<Row>>;
  columns: Column<Row>[];
  rowKey(row: Row): string | number;
  empty: ReactNode;
}

/** One page of a list that runs from new to old. */
export function PagedTable<Row>({ path, filters, page, empty, ...table }: PagedTableProps<Row>): ReactNode {
  if (!page.ok) return <Notice tone="bad">{page.message}</Notice>;
  const { data, next_cursor } = page.value;
  const linkTo = (cursor: string | null, name: string): ReactNode => (
    <ButtonLink href={address(path, { ...filters, cursor })} prefetch={false}>
      {name}
    </ButtonLink>
  );
  return (
    <>
      <Card flush>{data.length > 0 ? <Table rows={data} {...table} /> : empty}</Card>
      {(filters.cursor || next_cursor) && (
        <nav aria-label="Pages" className="flex justify-end gap-2">
          {filters.cursor && linkTo(null, "Newest")}
          {next_cursor && linkTo(next_cursor, "Older")}
        </nav>
      )}
    </>
  );
}
