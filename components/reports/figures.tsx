import Link from "next/link";
import type { ReactNode } from "react";
import type { Share } from "@/lib/views/reports/dashboard";
import type { Figure } from "@/lib/views/reports/dashboard-costs";

export function Figures({ figures }: { figures: Figure[] }): ReactNode {
  return (
    <ul className="grid grid-cols-2 gap-1 p-2 lg:auto-cols-fr lg:grid-flow-col lg:grid-cols-none">
      {figures.map(({ name, value, note, href }) => (
        <li key={name} className="min-w-0">
          <Link
            href={href}
            prefetch={false}
            className="group block h-full rounded-md p-2 hover:bg-sunken"
          >
            <p className="text-muted text-xs">{name}</p>
            <p className="font-semibold text-xl group-hover:underline">{value}</p>
            <p className="line-clamp-2 text-muted text-xs">{note}</p>
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** A bar chart in which each bar is a link that says its own figure. */
export function Shares({ shares }: { shares: Share[] }): ReactNode {
  const largest = Math.max(Number.EPSILON, ...shares.map(({ size }) => size));
  return (
    <ul className="p-2">
      {shares.map(({ name, value, note, size, href }) => (
        <li key={href}>
          <Link
            href={href}
            prefetch={false}
            className="group block rounded-md px-2 py-1.5 hover:bg-sunken"
          >
            <p className="flex flex-wrap items-baseline gap-x-2">
              <span className="wrap-anywhere flex-1 group-hover:underline">{name}</span>{" "}
              <span className="text-muted text-xs">{note}</span>{" "}
              <span className="font-medium">{value}</span>
            </p>
            <div
              className="mt-1 h-1.5 min-w-0.5 rounded-full bg-accent"
              style={{ width: `${(Math.max(size, 0) / largest) * 100}%` }}
            />
          </Link>
        </li>
      ))}
    </ul>
  );
}
