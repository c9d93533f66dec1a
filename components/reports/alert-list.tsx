"use client";

import { useInfiniteQuery, useQueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { dismiss } from "@/app/(staff)/alerts/actions";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { TextLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { Empty, Loading, Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { address } from "@/lib/domain/address";
import type { Page } from "@/lib/domain/page";
import { count, label } from "@/lib/domain/words";
import type { AlertRow } from "@/lib/views/reports/alerts";

function AlertItem({ alert, children }: { alert: AlertRow; children: ReactNode }): ReactNode {
  return (
    <li className="flex items-start gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <p className="flex flex-wrap items-baseline gap-x-2">
          <TextLink href={alert.href} className="font-medium">
            {label(alert.kind)}
          </TextLink>
          <span className="text-muted text-xs">
            <Time at={alert.createdAt} relative />
          </span>
        </p>
        <p id={alert.id}>{alert.text}</p>
      </div>
      {children}
    </li>
  );
}

export function AlertList({ view }: { view: "open" | "dismissed" }): ReactNode {
  const client = useQueryClient();
  const toast = useToast();
  const dismissal = useAction(dismiss);
  const { data, error, isPending, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: ["cases", "alerts", view],
    queryFn: ({ pageParam }) =>
      fetchJson<Page<AlertRow>>(address("/api/console/alerts", { view, cursor: pageParam })),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.next_cursor,
  });
  const dismissThese = async (alerts: AlertRow[]): Promise<void> => {
    const answer = await dismissal.run({ alert_ids: alerts.map(({ id }) => id) });
    if (answer.ok)
      toast({
        text:
          answer.value > 0
            ? `${count(answer.value, "alert")} dismissed.`
            : "That was already dismissed.",
      });
    await client.invalidateQueries({ queryKey: ["cases"] });
  };
  if (isPending) return <Loading what="Loading the alerts" />;
  const alerts = data?.pages.flatMap((page) => page.data) ?? [];
  const newest = data?.pages[0]?.data ?? [];
  return (
    <>
      <Notice tone="bad">{dismissal.error ?? error?.message}</Notice>
      {data && (
        <Card flush>
          {alerts.length === 0 && (
            <Empty title={`No ${view} alerts`}>
              The desk raises one for a run far above the median cost, a ceiling nearly spent, an
              open breaker or a stuck payout.
            </Empty>
          )}
          <ul className="divide-y">
            {alerts.map((alert) => (
              <AlertItem key={alert.id} alert={alert}>
                {view === "open" && (
                  <Button
                    size="small"
                    aria-describedby={alert.id}
                    onClick={() => dismissThese([alert])}
                  >
                    Dismiss
                  </Button>
                )}
              </AlertItem>
            ))}
          </ul>
        </Card>
      )}
      <div className="flex justify-end gap-2">
        {hasNextPage && <Button onClick={() => fetchNextPage()}>Show older</Button>}
        {view === "open" && newest.length > 1 && (
          <Button disabled={dismissal.pending} onClick={() => dismissThese(newest)}>
            Dismiss {newest.length === alerts.length && !hasNextPage ? "all" : "the newest"}{" "}
            {newest.length}
          </Button>
        )}
      </div>
    </>
  );
}
