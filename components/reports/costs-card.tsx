import type { ReactNode } from "react";
import { ScriptedBadge } from "@/components/ui/badge";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { type Column, Table } from "@/components/ui/table";
import type { CostBar, Costs } from "@/lib/views/reports/dashboard-costs";
import { CostChart } from "./cost-chart";
import { Figures } from "./figures";

function link(href: string, text: string): ReactNode {
  return (
    <TextLink href={href} className="whitespace-nowrap">
      {text}
    </TextLink>
  );
}

const COLUMNS: Column<CostBar>[] = [
  { head: "Date", cell: (bar) => link(bar.href, bar.name) },
  { head: "Runs", numeric: true, cell: (bar) => bar.runs.toLocaleString("en") },
  { head: "Cost", numeric: true, cell: (bar) => bar.cost },
  { head: "Of it estimated", numeric: true, cell: (bar) => bar.estimatedCost },
];

export function CostsCard({ costs }: { costs: Costs }): ReactNode {
  const { currency, scripted, estimated, daysEachBar, bars } = costs;
  const chartTitle = daysEachBar === 1 ? "Cost of each day" : `Cost of each ${daysEachBar} days`;
  return (
    <Card
      title={`Model cost in ${currency}`}
      description={scripted && "A script played the model in these runs, so nothing was spent."}
      actions={scripted && <ScriptedBadge />}
      flush
    >
      <Figures figures={costs.figures} />
      <div className="flex flex-col gap-2 px-4 pb-3 text-xs">
        <h3 className="text-muted">{chartTitle}</h3>
        <CostChart title={chartTitle} bars={bars} currency={currency} />
        {estimated && (
          <p className="text-muted">
            Hatched: {link(estimated.href, `${estimated.value} in ${estimated.name}`)} is estimated,
            because a call had no reported usage.
          </p>
        )}
        <p className="flex flex-wrap gap-x-3 gap-y-1.5 text-muted">
          Average cost of a run:
          {costs.modes.map(({ name, value, href }) => (
            <span key={name}>{link(href, `${name} ${value}`)}</span>
          ))}
        </p>
      </div>
      <details className="border-t">
        <summary className="px-4 py-2 text-muted text-xs -outline-offset-2">
          Show the chart as a table
        </summary>
        <Table
          label={`${chartTitle} in ${currency}${scripted ? ", scripted" : ""}`}
          columns={COLUMNS}
          rows={bars}
          rowKey={(bar) => bar.from}
        />
      </details>
    </Card>
  );
}
