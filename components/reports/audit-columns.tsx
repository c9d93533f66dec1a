import type { ReactNode } from "react";
import { OrderLink, TextLink } from "@/components/ui/links";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { address } from "@/lib/domain/address";
import { label } from "@/lib/domain/words";
import type { NamedAuditRow } from "@/lib/views/reports/audit-log";

/** "refund.first_approval" as "Refund: first approval". */
export function actionName(action: string): string {
  return label(action.replace(".", ": "));
}

function detailValue(name: string, value: unknown): ReactNode {
  if (typeof value !== "string")
    return Array.isArray(value) && value.every((item) => typeof item === "string")
      ? value.join(", ")
      : JSON.stringify(value);
  if (name === "order_id") return <OrderLink id={value} />;
  return name === "run_id" ? (
    <TextLink href={`/runs/${encodeURIComponent(value)}`}>{value}</TextLink>
  ) : (
    value
  );
}

function Detail({ detail }: Pick<NamedAuditRow, "detail">): ReactNode {
  return (
    <dl className="flex min-w-56 flex-wrap gap-x-3 gap-y-0.5">
      {Object.entries(detail ?? {}).map(([name, value]) => (
        <div key={name} className="wrap-anywhere min-w-0">
          <dt className="inline text-muted">{label(name)}</dt>{" "}
          <dd className="inline">{detailValue(name, value)}</dd>
        </div>
      ))}
    </dl>
  );
}

export const AUDIT_COLUMNS: Column<NamedAuditRow>[] = [
  { head: "When", cell: ({ at }) => <Time at={at} /> },
  {
    head: "Who",
    cell: ({ actorKind, actorId, actorName }) => {
      const page = { assistant: "runs", customer: "customers" }[actorKind];
      return (
        <div className="wrap-anywhere min-w-28">
          {page && actorId ? (
            <TextLink href={`/${page}/${actorId}`}>{actorName}</TextLink>
          ) : (
            actorName
          )}
        </div>
      );
    },
  },
  {
    head: "What",
    cell: ({ action, subjectId, subjectName }) => (
      <>
        <p className="whitespace-nowrap">{actionName(action)}</p>
        <p className="mt-0.5 max-w-64 truncate text-xs">
          <TextLink href={address("/audit", { q: subjectId })}>{subjectName ?? subjectId}</TextLink>
        </p>
      </>
    ),
  },
  { head: "Detail", cell: ({ detail }) => <Detail detail={detail} /> },
];
