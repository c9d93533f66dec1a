import type { ReactNode } from "react";
import type { Page } from "@/lib/domain/page";
import type { Result } from "@/lib/domain/result";
import type { Filters } from "./filter-form";
import { Card } from "./page";
import { PageLinks } from "./page-links";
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
export function PagedTable<Row>({
  path,
  filters,
  page,
  empty,
  ...table
}: PagedTableProps<Row>): ReactNode {
  if (!page.ok) return <Notice tone="bad">{page.message}</Notice>;
  const { data, next_cursor } = page.value;
  return (
    <>
      <Card flush>{data.length > 0 ? <Table rows={data} {...table} /> : empty}</Card>
      <PageLinks path={path} query={filters} next={next_cursor} />
    </>
  );
}
