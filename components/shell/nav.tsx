"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import {
  Activity,
  Banknote,
  Bell,
  BookCheck,
  ChartColumn,
  FlaskConical,
  Inbox,
  ListChecks,
  type LucideIcon,
  Package,
  Scale,
  ScrollText,
  Settings,
  ShieldCheck,
  Upload,
} from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { fetchJson } from "@/components/ui/fetch-json";
import { reveal } from "@/components/ui/reveal";
import { hasRole, type Role } from "@/lib/domain/actor";
import type { NavCounts } from "@/lib/views/nav-counts";

interface Place {
  href: string;
  name: string;
  icon: LucideIcon;
  role: Role;
  count?: keyof NavCounts;
  only?: "demo" | "real";
}

const PLACES: Place[] = [
  { href: "/inbox", name: "Inbox", icon: Inbox, role: "support", count: "cases" },
  { href: "/orders", name: "Orders", icon: Package, role: "support" },
  { href: "/payouts", name: "Payouts", icon: Banknote, role: "support", count: "payouts" },
  { href: "/dashboard", name: "Dashboard", icon: ChartColumn, role: "manager" },
  { href: "/runs", name: "Runs", icon: Activity, role: "manager" },
  { href: "/alerts", name: "Alerts", icon: Bell, role: "manager", count: "alerts" },
  { href: "/approvals", name: "Approvals", icon: BookCheck, role: "manager" },
  { href: "/reconciliation", name: "Reconciliation", icon: Scale, role: "manager" },
  { href: "/audit", name: "Audit log", icon: ScrollText, role: "manager" },
  { href: "/evals", name: "Evals", icon: FlaskConical, role: "manager" },
  { href: "/imports", name: "Import", icon: Upload, role: "manager" },
  { href: "/settings", name: "Settings", icon: Settings, role: "manager" },
  { href: "/setup", name: "Set-up", icon: ListChecks, role: "manager", only: "real" },
  { href: "/guards", name: "Guards", icon: ShieldCheck, role: "manager", only: "demo" },
];

export function Nav({ role, demo }: { role: Role; demo: boolean }): ReactNode {
  const path = usePathname();
  const { data: counts, isPending } = useQuery({
    queryKey: ["cases", "nav"],
    queryFn: () => fetchJson<NavCounts>("/api/console/counts"),
  });
  const places = PLACES.filter(
    (place) => hasRole({ role }, place.role) && place.only !== (demo ? "real" : "demo"),
  );
  return (
    <nav
      aria-label="Console"
      className="order-last flex w-full gap-0.5 overflow-auto md:order-none md:flex-1 md:flex-col"
    >
      {places.map(({ href, name, icon: Icon, count }) => (
        <Link
          key={href}
          href={href}
          // The counts widen the links, so the row is scrolled once they are in.
          ref={path.startsWith(href) && !isPending ? reveal : undefined}
          prefetch={false}
          aria-current={path.startsWith(href) ? "page" : undefined}
          className={clsx(
            "flex shrink-0 items-center gap-2 rounded-md px-2 py-1.5 -outline-offset-2",
            path.startsWith(href) ? "bg-sunken font-medium" : "text-muted hover:text-ink",
          )}
        >
          <Icon size={16} aria-hidden />
          <span className="flex-1">{name}</span>
          {count && counts?.[count] ? (
            <Badge tone={count === "alerts" ? "bad" : "accent"}>
              {counts[count] > 999 ? "999+" : counts[count]}
            </Badge>
          ) : null}
        </Link>
      ))}
    </nav>
  );
}
