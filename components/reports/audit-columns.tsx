import Link from "next/link";
import type { ReactNode } from "react";
import type { Column } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { address } from "@/lib/domain/address";
import { label } from "@/lib/domain/words";
import type { NamedAuditRow } from "@/lib/views/reports/audit-log";

/** "refund.first_approval" as "Refund: first approval". */
export function actionName(action: string): string {
  return label(action.replace(".", ": "));
}

function link(href: string, text: string): ReactNode {
  return (
    <Link href={href} prefetch={false} className="link">
      {text}
    </Link>
  );
}

function detailValue(name: string, value: unknown): ReactNode {
  if (typeof value !== "string")
    return Array.isArray(value) && value.every((item) => typeof item === "string")
      ? value.join(", ")
      : JSON.stringify(value);
  if (name === "order_id") return link(`/orders/${encodeURIComponent(value)}`, value);
  return name === "run_id" ? link(`/runs/${encodeURIComponent(value)}`, value) : value;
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
          {page && actorId ? link(`/${page}/${actorId}`, actorName) : actorName}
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
          {link(address("/audit", { q: subjectId }), subjectName ?? subjectId)}
        </p>
      </>
    ),
  },
  { head: "Detail", cell: ({ detail }) => <Detail detail={detail} /> },
];
