"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { fetchJson } from "@/components/ui/fetch-json";
import type { ViewCounts } from "@/lib/views/inbox/open-cases";
import { MAX_COUNT, VIEW_WORDS, VIEWS, type View } from "@/lib/views/inbox/views";
import { useKeys } from "./use-keys";

export function ViewTabs({
  current,
  onPick,
}: {
  current: View | null;
  onPick(view: View): void;
}): ReactNode {
  const { data: counts } = useQuery({
    queryKey: ["cases", "counts"],
    queryFn: () => fetchJson<ViewCounts>("/api/console/inbox/counts"),
  });
  useKeys(Object.fromEntries(VIEWS.map((view, index) => [index + 1, () => onPick(view)])));
  return (
    <nav aria-label="Views" className="flex min-w-0 flex-1 overflow-x-auto">
      {VIEWS.map((view, index) => {
        const waiting = counts?.[view];
        return (
          <button
            key={view}
            type="button"
            aria-current={view === current ? "page" : undefined}
            aria-keyshortcuts={String(index + 1)}
            onClick={() => onPick(view)}
            className={clsx(
              "flex items-baseline gap-1 whitespace-nowrap border-b-2 px-2 py-2.5 -outline-offset-2",
              view === current ? "border-accent" : "border-transparent text-muted hover:text-ink",
            )}
          >
            {VIEW_WORDS[view].name}
            {view !== "done" && (
              <span className="min-w-2 text-muted text-xs">
                {waiting === MAX_COUNT ? `${MAX_COUNT - 1}+` : waiting}
              </span>
            )}
          </button>
        );
      })}
    </nav>
  );
}
