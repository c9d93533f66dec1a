"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useId } from "react";
import { Bar, BarChart, CartesianGrid, Tooltip, XAxis, YAxis } from "recharts";
import { count } from "@/lib/domain/words";
import type { CostBar } from "@/lib/views/reports/dashboard-costs";

const TICK = { fill: "var(--muted)", fontSize: 11 };
const SHORT_DAY = new Intl.DateTimeFormat("en-GB", {
  day: "numeric",
  month: "short",
  timeZone: "UTC",
});

function BarFigures({ bar }: { bar?: CostBar }): ReactNode {
  return (
    <div
      role="status"
      className="rounded-md border bg-surface px-2.5 py-1.5 text-xs shadow-lg empty:hidden"
    >
      {bar && (
        <>
          <p className="text-muted">{bar.name}</p>
          <p className="font-medium">
            {bar.cost} for {count(bar.runs, "run")}
          </p>
          {bar.estimatedCost && <p>{bar.estimatedCost} of it estimated</p>}
        </>
      )}
    </div>
  );
}

/** Arrow keys move between the bars. Estimates are hatched, so they show without colour. */
export function CostChart({
  title,
  bars,
  currency,
}: {
  title: string;
  bars: CostBar[];
  currency: string;
}): ReactNode {
  const router = useRouter();
  const hatchId = useId();
  const axis = new Intl.NumberFormat("en", {
    style: "currency",
    currency,
    notation: "compact",
    maximumSignificantDigits: 3,
  });
  const open = (part: { payload?: CostBar }): void =>
    part.payload && router.push(part.payload.href);
  const look = {
    stackId: "cost",
    isAnimationActive: false,
    maxBarSize: 48,
    cursor: "pointer",
    onClick: open,
  };
  return (
    <BarChart
      responsive
      data={bars}
      aria-label={title}
      className="h-52 w-full"
      margin={{ top: 8, right: 8, bottom: 0, left: 0 }}
    >
      <defs>
        <pattern
          id={hatchId}
          width={5}
          height={5}
          patternUnits="userSpaceOnUse"
          patternTransform="rotate(45)"
        >
          <rect width={2} height={5} fill="var(--warn)" />
        </pattern>
      </defs>
      <CartesianGrid vertical={false} stroke="var(--line)" />
      <XAxis
        dataKey="from"
        tickFormatter={(day) => SHORT_DAY.format(new Date(day))}
        tick={TICK}
        tickLine={false}
        stroke="var(--line)"
        minTickGap={24}
      />
      <YAxis
        tickFormatter={(value) => axis.format(value)}
        tick={TICK}
        tickLine={false}
        axisLine={false}
        width="auto"
      />
      <Tooltip
        cursor={{ fill: "var(--sunken)" }}
        isAnimationActive={false}
        content={({ payload }) => <BarFigures bar={payload[0]?.payload} />}
      />
      <Bar dataKey="exactHeight" fill="var(--accent)" {...look} />
      <Bar dataKey="estimatedHeight" fill={`url(#${hatchId})`} stroke="var(--warn)" {...look} />
    </BarChart>
  );
}
