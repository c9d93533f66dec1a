import type { ReactNode } from "react";
import { ScriptedBadge } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { figuresOf, type Summary } from "@/lib/evals/summary";

function valuesOf(summary: Summary): Map<string, ReactNode> {
  const model = (
    <>
      {summary.model} {summary.scripted && <ScriptedBadge />}
    </>
  );
  const ending = summary.stopped ? (
    <span className="font-medium text-warn">No. {summary.stopped}</span>
  ) : (
    "Yes"
  );
  return new Map<string, ReactNode>([
    ["Model", model],
    ["Mode", summary.mode],
    ["Run", <Time key="run" at={summary.started_at} />],
    ["Ran to the end", ending],
    ...figuresOf(summary),
  ]);
}

export function Figures({ before, after }: { before?: Summary; after: Summary }): ReactNode {
  const sides = Object.entries(
    before ? { Before: valuesOf(before), After: valuesOf(after) } : { Result: valuesOf(after) },
  );
  return (
    <Card
      title="Figures"
      description="pass^1 is the share of trials that passed. pass^k is the share of scenarios that passed all k times."
      flush
    >
      <Table
        label="Table of figures"
        rows={[...valuesOf(after).keys()]}
        rowKey={(name) => name}
        columns={[
          { head: "Figure", cell: (name) => <span className="text-muted">{name}</span> },
          ...sides.map(([head, values]) => ({ head, cell: (name: string) => values.get(name) })),
        ]}
      />
    </Card>
  );
}
