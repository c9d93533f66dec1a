import type { ReactNode } from "react";
import { RuleTerms } from "@/components/settings/policy/rule-terms";
import { Badge } from "@/components/ui/badge";
import { OrderLink } from "@/components/ui/links";
import { Notice } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMoney } from "@/lib/domain/money";
import type { Rule } from "@/lib/domain/policy";
import { reasonName } from "@/lib/domain/policy";
import { count, label } from "@/lib/domain/words";
import { CAP_LABELS, CAP_NAMES, capsWarning } from "@/lib/refunds/standing-approvals/terms";
import type { RuleEvidence } from "@/lib/views/settings/rule-evidence";
import type { LiveApprovalView } from "@/lib/views/settings/standing-approvals";
import { EndApproval } from "./end-approval";
import { GiveApproval } from "./give-approval";

type CapsRow = LiveApprovalView["caps"][number];

const CAPS: Column<CapsRow>[] = [
  { head: "Currency", cell: (caps) => caps.currency },
  ...CAP_NAMES.map((name) => ({
    head: CAP_LABELS[name],
    numeric: true,
    cell: (caps: CapsRow) => displayMoney({ amount: caps[name], currency: caps.currency }),
  })),
  { head: "Used today", numeric: true, cell: (caps) => displayMoney(caps.today) },
];

const LATEST: Column<LiveApprovalView["latest"][number]>[] = [
  {
    head: "Latest orders",
    cell: ({ orderId }) => <OrderLink id={orderId} className="whitespace-nowrap" />,
  },
  { head: "When", cell: ({ at }) => <Time at={at} relative /> },
  { head: "Amount", numeric: true, cell: ({ amount }) => displayMoney(amount) },
  {
    head: "Outcome",
    cell: ({ leftWhy, takenBack }) => (
      <div className="min-w-52">
        {takenBack && <Badge tone="neutral">Taken back</Badge>}
        {leftWhy && <Badge tone="warn">Left to staff</Badge>}
        {!takenBack && !leftWhy && <Badge tone="good">Approved</Badge>} {leftWhy}
      </div>
    ),
  },
];

function InForce({ approval }: { approval: LiveApprovalView }): ReactNode {
  const { managerName, givenAt, reviewEvery, caps, latest } = approval;
  return (
    <>
      <p>
        Given by {managerName} on <Time at={givenAt} />.{" "}
        {reviewEvery === 1
          ? "Every refund goes"
          : `The first refund, then one in ${reviewEvery}, goes`}{" "}
        to the inbox for review.
      </p>
      <div className="rounded-md border">
        <Table
          label={`Caps for ${label(approval.reason)}`}
          columns={CAPS}
          rows={caps}
          rowKey={({ currency }) => currency}
        />
      </div>
      {caps.map((row) => (
        <Notice key={row.currency} tone="warn">
          {capsWarning(row)}
        </Notice>
      ))}
      {latest.length > 0 && (
        <div className="rounded-md border">
          <Table
            label={`Latest for ${label(approval.reason)}`}
            columns={LATEST}
            rows={latest}
            rowKey={({ refundId }) => refundId}
          />
        </div>
      )}
    </>
  );
}

interface StandingRuleProps {
  rule: Rule;
  evidence: RuleEvidence;
  settingsVersion: number;
  approval?: LiveApprovalView;
}

export function StandingRule({
  rule,
  evidence: { due, standing },
  settingsVersion,
  approval,
}: StandingRuleProps): ReactNode {
  const record = `Staff rejected or lowered ${due.rejected + due.lowered} of the ${count(due.decided, "eligible refund")} that they decided.`;
  return (
    <li className="flex flex-col gap-2 px-4 py-3">
      <div className="flex flex-wrap items-start justify-between gap-2">
        <div className="min-w-0">
          <h3 className="font-medium">
            {reasonName(rule)} {approval ? <Badge tone="accent">On</Badge> : <Badge>Off</Badge>}
          </h3>
          <p className="text-muted text-xs">
            <RuleTerms rule={rule} />
          </p>
        </div>
        {approval ? (
          <EndApproval id={approval.id} reason={rule.reason} />
        ) : (
          <GiveApproval
            rule={rule}
            settingsVersion={settingsVersion}
            record={due.decided > 0 ? record : "Staff have not decided any of these yet."}
          />
        )}
      </div>
      {approval && <InForce approval={approval} />}
      {standing.approved > 0 && (
        <p>
          {count(standing.approved, "refund")} approved this way, {standing.undone} undone. Reviews:{" "}
          {standing.agreed} agreed,{" "}
          <span className={standing.disagreed > 0 ? "font-medium text-bad" : undefined}>
            {standing.disagreed} disagreed
          </span>
          , {standing.awaitingReview} waiting.
        </p>
      )}
    </li>
  );
}
