import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";
import { Card } from "@/components/ui/page";
import { Empty } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { type Compared, compareTrials } from "@/lib/evals/compare";
import { FINDING_NAMES, type Trial } from "@/lib/evals/result";
import { hasPassed } from "@/lib/evals/summary";

const BADGES: Record<Compared["change"], [Tone, string]> = {
  worse: ["bad", "Worse"],
  better: ["good", "Better"],
  failing: ["warn", "Failing"],
  unmatched: ["neutral", "In one only"],
  passing: ["neutral", "Passing"],
};

function transcriptOf({ runs }: Trial): string {
  return runs
    .flatMap(({ tool_calls, reply, withheld_reply }) => [
      ...tool_calls.map((call) => `${call.name} ${call.arguments} → ${call.error ?? call.outcome}`),
      ...(withheld_reply ? [`Withheld: ${withheld_reply}`] : []),
      `Reply: ${reply}`,
    ])
    .join("\n");
}

function Outcome({ trials }: { trials: Trial[] }): ReactNode {
  if (trials.length === 0) return <span className="text-muted">Not run</span>;
  const failed = trials.filter((trial) => !hasPassed(trial));
  const findings = new Set(
    failed.flatMap((trial) =>
      trial.findings.map(({ kind, text }) => `${FINDING_NAMES[kind]}: ${text}`),
    ),
  );
  return (
    <div className="flex min-w-48 max-w-lg flex-col gap-1">
      <p>
        {trials.length - failed.length} of {trials.length} passed
      </p>
      {[...findings].map((finding) => (
        <p key={finding} className="text-bad text-xs">
          {finding}
        </p>
      ))}
      {failed[0] && (
        <details className="text-muted text-xs">
          <summary className="cursor-pointer py-1">What the model did</summary>
          <p className="wrap-anywhere whitespace-pre-wrap font-mono">{transcriptOf(failed[0])}</p>
        </details>
      )}
    </div>
  );
}

/** A result on its own is compared with itself, which leaves each scenario failing or passing. */
export function ScenarioOutcomes({
  before,
  after,
}: {
  before?: Trial[];
  after: Trial[];
}): ReactNode {
  const rows = compareTrials(before ?? after, after);
  const columns: Column<Compared>[] = [
    {
      head: "Scenario",
      cell: ({ scenario }) => <p className="min-w-40 font-medium">{scenario}</p>,
    },
    {
      head: before ? "Change" : "State",
      cell: ({ change }) => <Badge tone={BADGES[change][0]}>{BADGES[change][1]}</Badge>,
    },
    ...(before
      ? [{ head: "Before", cell: (row: Compared) => <Outcome trials={row.before} /> }]
      : []),
    { head: before ? "After" : "Trials", cell: (row) => <Outcome trials={row.after} /> },
  ];
  return (
    <Card title="Scenarios" flush>
      {rows.length > 0 ? (
        <Table
          label="Table of scenarios"
          columns={columns}
          rows={rows}
          rowKey={({ scenario }) => scenario}
        />
      ) : (
        <Empty title="No trial ran" />
      )}
    </Card>
  );
}
