"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { failedPayoutCommands, payCommand } from "@/components/inbox/refund-commands";
import { useCommands } from "@/components/inbox/use-commands";
import { Badge, RefundBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { fetchJson } from "@/components/ui/fetch-json";
import { OrderLink } from "@/components/ui/links";
import { Card } from "@/components/ui/page";
import { None, Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { REFUSAL_MS, useToast } from "@/components/ui/toast";
import { displayMoney } from "@/lib/domain/money";
import type { Page } from "@/lib/domain/page";
import { PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import type { PayoutList, PayoutRow } from "@/lib/views/money/payouts";

/**
 * A payout's reason for waiting can change with no change to its refund, so no event tells of it.
 */
export const REFRESH_MS = 5000;

interface ListProps {
  list: PayoutList;
  title: string;
  description?: string;
  empty: string;
  firstPage: Page<PayoutRow>;
  detail(row: PayoutRow): ReactNode;
  action?(row: PayoutRow): ReactNode;
}

function Row({
  row,
  detail,
  action,
}: { row: PayoutRow } & Pick<ListProps, "detail" | "action">): ReactNode {
  return (
    <li className="grid grid-cols-[minmax(0,1fr)_auto] items-start gap-x-4 gap-y-1 px-4 py-2.5 lg:grid-cols-[14rem_7rem_minmax(0,1fr)_10rem]">
      <div className="min-w-0">
        <OrderLink id={row.orderId} title={row.orderId} className="block max-w-40 truncate" />
        <p className="truncate text-muted text-xs" title={row.customerEmail}>
          {row.customerEmail}
        </p>
      </div>
      <p className="text-right font-medium">{displayMoney(row.money)}</p>
      <div className="min-w-0">
        <p>{detail(row)}</p>
        {row.hold && (
          <p className="wrap-anywhere">
            <Badge tone="warn">On hold</Badge> by {row.hold.by}
            {row.hold.note && `: “${row.hold.note}”`}
          </p>
        )}
        {row.approvedAt && (
          <p className="text-muted text-xs">
            Approved <Time at={row.approvedAt} relative />
          </p>
        )}
      </div>
      <div className="text-right">
        {action ? action(row) : <RefundBadge status={row.status} provider={row.provider} />}
      </div>
    </li>
  );
}

function List({
  list,
  title,
  description,
  empty,
  firstPage,
  detail,
  action,
}: ListProps): ReactNode {
  const query = useInfiniteQuery({
    queryKey: ["cases", "payouts", list],
    queryFn: ({ pageParam }) =>
      fetchJson<Page<PayoutRow>>(`/api/console/payouts?list=${list}&cursor=${pageParam}`),
    initialPageParam: "",
    initialData: { pages: [firstPage], pageParams: [""] },
    getNextPageParam: (page) => page.next_cursor,
    refetchInterval: list === "in_flight" && REFRESH_MS,
  });
  const rows = query.data.pages.flatMap((page) => page.data);
  return (
    <Card title={title} description={description} flush>
      <Notice tone="bad" className="m-3">
        {query.error?.message}
      </Notice>
      {rows.length === 0 && <None>{empty}</None>}
      <ul aria-label={title} className="divide-y">
        {rows.map((row) => (
          <Row key={row.id} row={row} detail={detail} action={action} />
        ))}
      </ul>
      {query.hasNextPage && (
        <div className="border-t p-2 text-center">
          <Button
            variant="quiet"
            size="small"
            disabled={query.isFetchingNextPage}
            onClick={() => query.fetchNextPage()}
          >
            Show more
          </Button>
        </div>
      )}
    </Card>
  );
}

export function PayoutLists({
  firstPages,
  isManager,
}: {
  isManager: boolean;
  firstPages: Record<PayoutList, Page<PayoutRow>>;
}): ReactNode {
  const toast = useToast();
  const { start, dialog } = useCommands({
    onDone: ({ text }) => toast({ text }),
    onRefused: (text) => toast({ text, durationMs: REFUSAL_MS }),
  });
  const unlessHeld =
    (action: (row: PayoutRow) => ReactNode) =>
    (row: PayoutRow): ReactNode =>
      row.hold && !isManager ? <span className="text-muted">Needs a manager</span> : action(row);
  return (
    <>
      <List
        list="by_hand"
        firstPage={firstPages.by_hand}
        title="To pay by hand"
        description="Pay each in your bank or shop system, then record its reference here."
        empty="Nothing waits to be paid by hand."
        detail={({ why, paymentReference }) =>
          why ?? (paymentReference && `Original payment ${paymentReference}`)
        }
        action={unlessHeld((row) => (
          <Button
            size="small"
            aria-label={`Mark paid: order ${row.orderId}, ${displayMoney(row.money)}`}
            onClick={() => start(payCommand(row.id, row.money, row.orderId))}
          >
            Mark paid
          </Button>
        ))}
      />
      <List
        list="in_flight"
        firstPage={firstPages.in_flight}
        title="In flight"
        description="The desk finishes these by itself. Do not pay one another way."
        empty="Nothing is waiting on the payment provider."
        detail={({ why }) => why}
      />
      <List
        list="failed"
        firstPage={firstPages.failed}
        title="Failed"
        description="The customer did not get these. Trying again needs a new approval."
        empty="No failed payout is waiting."
        detail={({ why }) => why}
        action={unlessHeld((row) => (
          <div className="flex flex-col items-end gap-1">
            {failedPayoutCommands(row.id, row.money, row.orderId).map((command) => (
              <Button
                key={command.key}
                size="small"
                aria-label={`${command.label}: order ${row.orderId}, ${displayMoney(row.money)}`}
                onClick={() => start(command)}
              >
                {command.label}
              </Button>
            ))}
          </div>
        ))}
      />
      <List
        list="paid"
        firstPage={firstPages.paid}
        title="Paid"
        empty="Nothing has been paid yet."
        detail={({ provider, providerReference }) =>
          provider === "demo"
            ? "No money moved."
            : `${PROVIDER_LABELS[provider]}: ${providerReference}`
        }
      />
      {dialog}
    </>
  );
}
