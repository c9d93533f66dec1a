"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

export function DemoBanner(): ReactNode {
  // The widget is framed by another site, and the guide refuses to be.
  if (usePathname() === "/widget") return null;
  return (
    <aside
      aria-label="Demo"
      className="shrink-0 bg-warn-soft px-3 py-1 text-center text-warn text-xs"
    >
      Demo: sample data, and no real money moves.{" "}
      <Link href="/" className="underline">
        Guide and roles
      </Link>
      {" · "}
      <Link href="/guards" prefetch={false} className="underline">
        Guards
      </Link>
    </aside>
  );
}
