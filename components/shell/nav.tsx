"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { fetchJson } from "@/components/ui/fetch-json";
import { reveal } from "@/components/ui/reveal";
import type { NavCounts } from "@/lib/views/nav-counts";
import { menuAt, type Place, type Viewer } from "./places";

function Count({ of, className }: { of?: keyof NavCounts; className?: string }): ReactNode {
  const { data } = useQuery({
    queryKey: ["cases", "nav"],
    queryFn: () => fetchJson<NavCounts>("/api/console/counts"),
  });
  const waiting = of && data?.[of];
  if (!waiting) return null;
  return (
    <span className={clsx("flex", className)}>
      <Badge tone={of === "alerts" ? "bad" : "accent"}>{waiting > 999 ? "999+" : waiting}</Badge>
    </span>
  );
}

/** A column beside the page, or a row above it on a phone. */
export function Nav({ viewer }: { viewer: Viewer }): ReactNode {
  const { sections, section } = menuAt(usePathname(), viewer);
  return (
    <nav
      aria-label="Console"
      className="order-last flex w-full md:order-none md:flex-1 md:flex-col md:gap-0.5"
    >
      {sections.map(({ name, icon: Icon, places }) => (
        <Link
          key={name}
          href={places[0]?.href ?? "/"}
          prefetch={false}
          aria-current={name === section?.name ? "page" : undefined}
          className={clsx(
            "relative flex flex-1 flex-col items-center gap-0.5 rounded-md py-1.5 text-xs -outline-offset-2",
            "md:h-8 md:flex-none md:flex-row md:gap-2.5 md:px-2 md:text-sm",
            name === section?.name
              ? "bg-sunken font-medium"
              : "text-muted hover:bg-sunken/60 hover:text-ink",
          )}
        >
          <Icon size={16} aria-hidden />
          <span className="md:flex-1">{name}</span>
          <Count
            of={places.find(({ count }) => count)?.count}
            className="absolute top-0 left-1/2 ml-2 origin-left scale-85 md:static md:ml-0 md:scale-100"
          />
        </Link>
      ))}
    </nav>
  );
}

/** The tabs of the menu entry that holds this page. */
export function SectionTabs({ viewer }: { viewer: Viewer }): ReactNode {
  const { section, place } = menuAt(usePathname(), viewer);
  if (!section || section.places.length < 2) return null;
  const firstAside = section.places.find(({ aside }) => aside);
  const tab = (each: Place): ReactNode => (
    <Link
      key={each.href}
      href={each.href}
      ref={each === place ? reveal : undefined}
      prefetch={false}
      aria-current={each === place ? "page" : undefined}
      className={clsx(
        "flex h-11 items-center gap-1.5 whitespace-nowrap border-b-2 pt-0.5 -outline-offset-2",
        each === place
          ? "border-accent font-medium"
          : "border-transparent text-muted hover:text-ink",
        each.aside && "text-xs",
        each === firstAside && "ml-auto",
      )}
    >
      {each.name}
      {each.count && <Count of={each.count} />}
    </Link>
  );
  return (
    <div className="shrink-0 border-b bg-surface">
      <nav
        aria-label={section.name}
        className="mx-auto flex max-w-6xl gap-5 overflow-x-auto px-4 md:px-6"
      >
        {section.places.map(tab)}
      </nav>
    </div>
  );
}
