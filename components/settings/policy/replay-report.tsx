import type { ReactNode } from "react";
import { VerdictBadge } from "@/components/ui/badge";
import { OrderLink } from "@/components/ui/links";
import { Notice } from "@/components/ui/states";
import { type Column, Table } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { displayMoney, type Money } from "@/lib/domain/money";
import { count } from "@/lib/domain/words";
import type { ChangedRequest, Replay, ShownOutcome } from "@/lib/refunds/policy/replay-rule";

function Outcome({ verdict, amount, why }: ShownOutcome): ReactNode {
  return (
    <div className="min-w-36">
      <VerdictBadge verdict={verdict} /> {verdict !== "not_due" && displayMoney(amount)}
      {why && <p className="mt-0.5 text-muted text-xs">{why.split(". The rule says")[0]}</p>}
    </div>
  );
}

function moreOrLess({ amount, currency }: Money): string {
  if (!/[1-9]/.test(amount)) return "No change";
  return `${displayMoney({ amount: amount.replace("-", ""), currency })} ${amount.startsWith("-") ? "less" : "more"}`;
}

const TOTALS: Column<Replay["totals"][number]>[] = [
  { head: "Currency", cell: (total) => total.currency },
  {
    head: "Difference",
    numeric: true,
    cell: (total) => <strong className="font-semibold">{moreOrLess(total.difference)}</strong>,
  },
  { head: "Rule today", numeric: true, cell: (total) => displayMoney(total.before) },
  { head: "After the change", numeric: true, cell: (total) => displayMoney(total.after) },
];

const REQUESTS: Column<ChangedRequest>[] = [
  {
    head: "Request",
    cell: ({ orderId, askedAt, ended }) => (
      <>
        <OrderLink id={orderId} target="_blank" />
        <p className="text-muted text-xs">
          <Time at={askedAt} /> · {ended}
        </p>
      </>
    ),
  },
  { head: "Rule today", cell: ({ before }) => <Outcome {...before} /> },
  { head: "After the change", cell: ({ after }) => <Outcome {...after} /> },
];

export function ReplayReport({ replayed, more, changed, totals, listed }: Replay): ReactNode {
  if (replayed === 0)
    return (
      <Notice>
        Nobody has asked for a refund for this reason yet, so there is nothing to replay.
      </Notice>
    );
  return (
    <>
      <Notice tone={changed > 0 ? "accent" : "neutral"}>
        Replayed{" "}
        {more
          ? `the latest ${count(replayed, "request")}; older ones are left out`
          : count(replayed, "past request")}
        . {changed === 0 ? "No outcome changes." : `${count(changed, "outcome")} would change.`}
      </Notice>
      {changed > 0 && (
        <>
          <div className="rounded-md border">
            <Table
              label="Money"
              columns={TOTALS}
              rows={totals}
              rowKey={(total) => total.currency}
            />
          </div>
          <div className="max-h-72 overflow-y-auto rounded-md border">
            <Table
              label="Outcomes that change"
              columns={REQUESTS}
              rows={listed}
              rowKey={(request) => request.id}
            />
          </div>
          <p className="text-muted text-xs">
            {listed.length < changed &&
              `The latest ${listed.length} are listed; the totals count them all. `}
            Amounts are what the rule proposes, before staff decide. Refunds that already exist are
            not changed.
          </p>
        </>
      )}
    </>
  );
}
