"use client";

import { clsx } from "clsx";
import { format, parseISO } from "date-fns";
import { type ReactNode, useEffect, useRef } from "react";
import { Badge, VerdictBadge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Time } from "@/components/ui/time";
import { label } from "@/lib/domain/words";
import type { SteadyRow } from "./steady-rows";
import type { Queue } from "./use-queue";

function Marks({ row, outcome }: { row: SteadyRow; outcome?: string }): ReactNode {
  if (row.gone || row.outcome)
    return <Badge>{label(outcome ?? row.outcome ?? "left this view")}</Badge>;
  if (row.aside) return <Badge>Waiting</Badge>;
  if (row.held) return <Badge tone="warn">On hold</Badge>;
  if (row.needsManager) return <Badge tone="warn">Manager</Badge>;
  if (row.awaitsSecond) return <Badge tone="accent">1 of 2</Badge>;
  return row.verdict && <VerdictBadge verdict={row.verdict} />;
}

interface RowProps {
  row: SteadyRow;
  outcome?: string;
  selected: boolean;
  /** The list is one stop for Tab; j and k move within it. */
  tabStop: boolean;
  onSelect(): void;
}

function Row({ row, outcome, selected, tabStop, onSelect }: RowProps): ReactNode {
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (selected) item.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);
  return (
    <li ref={item} className="border-b">
      <button
        type="button"
        aria-current={selected || undefined}
        tabIndex={tabStop ? 0 : -1}
        onClick={onSelect}
        className={clsx(
          "flex h-[4.25rem] w-full flex-col justify-center border-l-2 px-3 text-left -outline-offset-2",
          selected ? "border-accent bg-accent-soft" : "border-transparent hover:bg-sunken",
        )}
      >
        <span className="flex h-5 w-full items-center gap-1">
          <span className={clsx("mr-auto truncate", row.gone ? "text-muted" : "font-medium")}>
            {row.title}
          </span>
          {row.overdue && !row.gone && <Badge tone="bad">Overdue</Badge>}
          <Marks row={row} outcome={outcome} />
        </span>
        <span className="w-full truncate text-muted text-xs leading-[1.125rem]">
          {row.orderId && `Order ${row.orderId} · `}
          {row.summary}
        </span>
        <span className="flex w-full justify-between gap-2 text-muted text-xs">
          <span className="truncate">
            {row.assignee && !row.outcome ? `With ${row.assignee}` : row.customer}
          </span>
          {row.repayBy && !row.gone ? (
            <span className="shrink-0 font-medium text-ink">
              Repay by {format(parseISO(row.repayBy), "d MMM")}
            </span>
          ) : (
            <Time at={row.at} relative />
          )}
        </span>
      </button>
    </li>
  );
}

interface QueueListProps {
  queue: Queue;
  /** What this person did with a case, by its row's key. */
  outcomes: Record<string, string | undefined>;
  selected: string | null;
  onSelect(key: string): void;
}

export function QueueList({
  queue: { rows, loadMore },
  outcomes,
  selected,
  onSelect,
}: QueueListProps): ReactNode {
  const tabStop = rows.find((row) => row.key === selected) ?? rows[0];
  return (
    <div className="min-h-0 flex-1 overflow-y-auto pb-16">
      <ul aria-label="Cases">
        {rows.map((row) => (
          <Row
            key={row.key}
            row={row}
            outcome={outcomes[row.key]}
            selected={row.key === selected}
            tabStop={row === tabStop}
            onSelect={() => onSelect(row.key)}
          />
        ))}
      </ul>
      {loadMore && (
        <Button variant="quiet" className="w-full" onClick={loadMore}>
          Show more
        </Button>
      )}
    </div>
  );
}
