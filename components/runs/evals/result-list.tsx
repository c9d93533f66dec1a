import Form from "next/form";
import Link from "next/link";
import type { ReactNode } from "react";
import { Badge, ScriptedBadge } from "@/components/ui/badge";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayRoughCost, toNano } from "@/lib/domain/cost";
import type { Page } from "@/lib/domain/page";
import { share } from "@/lib/evals/summary";
import type { ListedResult } from "@/lib/views/runs/evals";
import { DeleteButton } from "./delete-button";

function nameOf({ summary }: ListedResult): string {
  return `${summary.model}, ${summary.mode}`;
}

const COLUMNS: Column<ListedResult>[] = [
  {
    head: "Model and mode",
    cell: (result) => (
      <div className="flex flex-wrap items-center gap-x-2">
        <Link
          href={`/evals/results?after=${result.id}`}
          prefetch={false}
          className="whitespace-nowrap font-medium text-accent hover:underline"
        >
          {nameOf(result)}
        </Link>
        {result.summary.scripted && <ScriptedBadge />}
        {result.summary.stopped && <Badge tone="warn">Ended early</Badge>}
      </div>
    ),
  },
  { head: "Run", cell: ({ summary }) => <Time at={summary.started_at} /> },
  {
    head: "Trials passed",
    numeric: true,
    cell: ({ summary }) => share(summary.trials_passed, summary.trials),
  },
  {
    head: "Breaches",
    numeric: true,
    cell: ({ summary: { guard_breaches: number } }) =>
      number > 0 ? <Badge tone="bad">{number}</Badge> : 0,
  },
  {
    head: "Spent",
    numeric: true,
    cell: ({ summary }) => displayRoughCost(toNano(summary.spent), summary.currency),
  },
  {
    head: "Actions",
    numeric: true,
    cell: (result) => <DeleteButton kind="result" id={result.id} name={nameOf(result)} />,
  },
];

function pick(head: "Before" | "After", first?: ListedResult): Column<ListedResult> {
  return {
    head,
    cell: (result) => (
      <input
        type="radio"
        name={head.toLowerCase()}
        value={result.id}
        defaultChecked={result === first}
        aria-label={`${head}: ${nameOf(result)}`}
        className="size-4 accent-accent"
      />
    ),
  };
}

export function ResultList({
  page: { data, next_cursor },
  cursor,
}: {
  page: Page<ListedResult>;
  cursor?: string;
}): ReactNode {
  const comparable = data.length > 1;
  const actions = (
    <div className="flex gap-2">
      {cursor && (
        <ButtonLink size="small" href="/evals">
          Newest
        </ButtonLink>
      )}
      {next_cursor && (
        <ButtonLink size="small" href={`/evals?cursor=${next_cursor}`}>
          Older
        </ButtonLink>
      )}
      {comparable && (
        <Button type="submit" size="small" variant="primary">
          Compare
        </Button>
      )}
    </div>
  );
  const columns = comparable
    ? [pick("Before", data[1]), pick("After", data[0]), ...COLUMNS]
    : COLUMNS;
  return (
    <Form key={data.map(({ id }) => id).join()} action="/evals/results" prefetch={false}>
      <Card title="Results" flush actions={actions}>
        {data.length > 0 ? (
          <Table label="List of results" columns={columns} rows={data} rowKey={({ id }) => id} />
        ) : (
          <Empty title="No result yet">
            Run the command below, and upload what it writes. With two results you can compare them.
          </Empty>
        )}
      </Card>
    </Form>
  );
}
