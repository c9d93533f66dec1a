"use client";

import { useQuery } from "@tanstack/react-query";
import { clsx } from "clsx";
import type { ReactNode } from "react";
import { fetchJson } from "@/components/ui/fetch-json";
import type { ViewCounts } from "@/lib/views/inbox/open-cases";
import { MAX_COUNT, TABS, VIEW_WORDS, VIEWS, type View } from "@/lib/views/inbox/views";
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
  useKeys(Object.fromEntries(TABS.map((view, index) => [index + 1, () => onPick(view)])));
  const counted = (view: View): string =>
    counts?.[view] === MAX_COUNT ? `${MAX_COUNT - 1}+` : String(counts?.[view] ?? "");
  const filters = VIEWS.filter((view) => !TABS.includes(view));
  const filter = filters.find((view) => view === current);
  const tab = filter ? "waiting" : current;
  return (
    <nav aria-label="Views" className="flex min-w-0 flex-1 items-center overflow-x-auto">
      {TABS.map((view, index) => (
        <button
          key={view}
          type="button"
          aria-current={view === tab ? "page" : undefined}
          aria-keyshortcuts={String(index + 1)}
          onClick={() => onPick(view)}
          className={clsx(
            "flex items-baseline gap-1 whitespace-nowrap border-b-2 px-2 py-2.5 -outline-offset-2",
            view === tab ? "border-accent" : "border-transparent text-muted hover:text-ink",
          )}
        >
          {VIEW_WORDS[view].name}
          {view !== "done" && <span className="min-w-2 text-muted text-xs">{counted(view)}</span>}
        </button>
      ))}
      <select
        aria-label="Filter"
        value={filter ?? "waiting"}
        onChange={({ target }) => {
          onPick(target.value as View);
          // So that the next key goes to the case.
          target.blur();
        }}
        className={clsx(
          "ml-2 h-7 min-w-0 rounded-md border bg-surface px-1 text-xs",
          !filter && "text-muted",
        )}
      >
        <option value="waiting">No filter</option>
        {filters.map((view) => (
          <option key={view} value={view}>
            {VIEW_WORDS[view].name} {counted(view)}
          </option>
        ))}
      </select>
    </nav>
  );
}
