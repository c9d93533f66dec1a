"use client";

import { clsx } from "clsx";
import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { reveal } from "./reveal";

export function LinkTabs({
  label,
  tabs,
}: {
  label: string;
  tabs: { href: string; name: string }[];
}): ReactNode {
  const path = usePathname();
  return (
    <nav
      aria-label={label}
      className="flex shrink-0 gap-1 overflow-x-auto border-b bg-surface px-2 md:px-4"
    >
      {tabs.map(({ href, name }) => (
        <Link
          key={href}
          href={href}
          ref={path.startsWith(href) ? reveal : undefined}
          prefetch={false}
          aria-current={path.startsWith(href) ? "page" : undefined}
          className={clsx(
            "whitespace-nowrap border-b-2 px-2 py-2.5 -outline-offset-2",
            path.startsWith(href)
              ? "border-accent font-medium"
              : "border-transparent text-muted hover:text-ink",
          )}
        >
          {name}
        </Link>
      ))}
    </nav>
  );
}
