import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/ui/badge";
import { type Column, Table } from "@/components/ui/table";
import { MINUTE_MS, SECOND_MS } from "@/lib/domain/clock";
import type { Rule } from "@/lib/domain/policy";
import { label, span } from "@/lib/domain/words";
import {
  type Declines,
  GLANCE_MS,
  type RuleEvidence,
  type StaffEvidence,
} from "@/lib/views/settings/rule-evidence";

type Row = StaffEvidence & { reason: string; verdict: "due" | "check"; requests: number | null };

function share(part: number, whole: number): ReactNode {
  if (whole === 0) return "–";
  return (
    <>
      {part}{" "}
      <span className="inline-block w-10 text-muted text-xs">
        {Math.round((100 * part) / whole)}%
      </span>
    </>
  );
}

function look(lookMs: number | null): string {
  if (lookMs === null) return "–";
  return lookMs < 2 * MINUTE_MS ? `${(lookMs / SECOND_MS).toFixed(1)} s` : span(lookMs);
}

const COLUMNS: Column<Row>[] = [
  {
    head: "Rule",
    cell: ({ reason, requests }) => (
      <span className={requests === null ? "sr-only" : "whitespace-nowrap font-medium"}>
        {label(reason)}
      </span>
    ),
  },
  { head: "Refunds", numeric: true, cell: (row) => row.requests },
  {
    head: "Rule said",
    cell: ({ verdict, decided }) => (decided > 0 ? <VerdictBadge verdict={verdict} /> : "–"),
  },
  { head: "Staff decided", numeric: true, cell: (row) => row.decided },
  { head: "Rejected", numeric: true, cell: (row) => share(row.rejected, row.decided) },
  { head: "Lowered", numeric: true, cell: (row) => share(row.lowered, row.decided) },
  { head: "Median look", numeric: true, cell: (row) => look(row.medianLookMs) },
  {
    head: `Under ${GLANCE_MS / SECOND_MS} s`,
    numeric: true,
    cell: (row) => share(row.glanced, row.timed),
  },
];

export function EvidenceTable({
  rules,
}: {
  rules: { rule: Rule; evidence: RuleEvidence }[];
}): ReactNode {
  const rows = rules.flatMap(({ rule: { reason }, evidence }) => {
    const decided = (["due", "check"] as const).filter((verdict) => evidence[verdict].decided > 0);
    return (decided.length > 0 ? decided : (["due"] as const)).map(
      (verdict, index): Row => ({
        ...evidence[verdict],
        reason,
        verdict,
        requests: index === 0 ? evidence.requests : null,
      }),
    );
  });
  return (
    <Table
      label="Evidence for each rule"
      columns={COLUMNS}
      rows={rows}
      rowKey={({ reason, verdict }) => `${reason} ${verdict}`}
    />
  );
}

const DECLINE_COLUMNS: Column<Declines>[] = [
  { head: "Rule", cell: ({ reason }) => <span className="font-medium">{label(reason)}</span> },
  { head: "Turned down", numeric: true, cell: (row) => row.declined },
  { head: "Overruled by staff", numeric: true, cell: (row) => share(row.overruled, row.declined) },
];

export function DeclinesTable({ declines }: { declines: Declines[] }): ReactNode {
  return (
    <Table
      label="Requests turned down by each rule"
      columns={DECLINE_COLUMNS}
      rows={declines}
      rowKey={({ reason }) => reason}
    />
  );
}
