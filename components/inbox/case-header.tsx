"use client";

import { useQuery } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { Badge, RefundBadge, ScriptedBadge, VerdictBadge } from "@/components/ui/badge";
import { fetchJson } from "@/components/ui/fetch-json";
import { TextLink } from "@/components/ui/links";
import { Time } from "@/components/ui/time";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { useKeys } from "./use-keys";

const PRESENCE_EVERY_MS = 5000;

function OtherViewers({ caseId }: { caseId: string }): ReactNode {
  const { data: names = [] } = useQuery({
    queryKey: ["viewers", caseId],
    queryFn: () => fetchJson<string[]>(`/api/console/inbox/${caseId}/viewers`, { method: "POST" }),
    refetchInterval: PRESENCE_EVERY_MS,
    gcTime: 0,
  });
  return (
    <span role="status">
      {names.length > 0 && (
        <Badge tone="accent">
          {names.join(", ")} {names.length === 1 ? "has" : "have"} this open
        </Badge>
      )}
    </span>
  );
}

export function CaseHeader({ detail }: { detail: CaseDetail }): ReactNode {
  const { refund, order, customer, run, reason, conversation, closed } = detail;
  const router = useRouter();
  const orderHref = order && `/orders/${encodeURIComponent(order.id)}`;
  const visit = (href: string | null): (() => void) | undefined =>
    href ? () => router.push(href) : undefined;
  useKeys({
    t: visit(run && `/runs/${run.id}`),
    o: visit(orderHref),
    v: visit(conversation && `/conversations/${conversation.id}`),
  });
  return (
    <header className="flex shrink-0 flex-col gap-0.5 border-b bg-surface px-4 py-2.5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <h2 className="min-w-48 flex-1 truncate font-semibold text-base">
          {detail.title}
          {reason && <span className="font-normal text-muted"> · {reason}</span>}
        </h2>
        {!closed && <OtherViewers caseId={detail.id} />}
        {detail.overdue && <Badge tone="bad">Overdue</Badge>}
        {detail.hold && <Badge tone="warn">On hold</Badge>}
        {refund?.provider === "demo" && refund.status !== "paid" && <Badge>Demo payment</Badge>}
        {refund?.status === "pending" ? (
          <VerdictBadge verdict={refund.verdict} />
        ) : (
          refund && <RefundBadge {...refund} />
        )}
      </div>
      <div className="flex flex-wrap items-center gap-x-3 text-[13px] text-muted leading-6">
        {orderHref && (
          <TextLink href={orderHref} aria-keyshortcuts="o" className="min-w-0">
            Order {order.id}
          </TextLink>
        )}
        <TextLink href={`/customers/${customer.id}`} className="min-w-0">
          {customer.email}
        </TextLink>
        <span className="mr-auto">
          Opened <Time at={detail.openedAt} relative />
        </span>
        {run?.scripted && <ScriptedBadge />}
        {run && (
          <TextLink href={`/runs/${run.id}`} aria-keyshortcuts="t">
            Trace · {run.cost}
            {run.estimated && " (estimated)"}
          </TextLink>
        )}
      </div>
    </header>
  );
}
