"use client";

import Link from "next/link";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

export function SetupBanner(): ReactNode {
  if (usePathname() === "/setup") return null;
  return (
    <aside
      aria-label="Set-up"
      className="shrink-0 border-b bg-accent-soft px-4 py-1 text-accent text-xs md:px-6"
    >
      This desk is not fully set up.{" "}
      <Link href="/setup" prefetch={false} className="font-medium underline">
        Finish set-up
      </Link>
    </aside>
  );
}
