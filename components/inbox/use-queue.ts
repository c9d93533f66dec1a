"use client";

import { useInfiniteQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Page } from "@/lib/domain/page";
import type { QueueRow } from "@/lib/views/inbox/queue";
import { type Place, queueQuery } from "./queries";
import { keepPlaces, type SteadyRow } from "./steady-rows";

export interface Queue {
  rows: SteadyRow[];
  loading: boolean;
  error: string | null;
  /** Null on the last page. */
  loadMore: (() => void) | null;
  /** Drops the rows that have gone, and sorts the rest. */
  tidy(): void;
}

export function useQueue(place: Place, firstPage: Page<QueueRow> | undefined): Queue {
  const { data, error, isPending, hasNextPage, fetchNextPage } = useInfiniteQuery({
    ...queueQuery(place),
    initialData: firstPage && { pages: [firstPage], pageParams: [""] },
  });
  const placed = (rows: SteadyRow[]): { data: typeof data; rows: SteadyRow[] } => ({
    data,
    rows: keepPlaces(rows, {
      rows: data?.pages.flatMap((page) => page.data) ?? [],
      complete: !hasNextPage,
      newestFirst: place.q !== "" || place.view === "done",
    }),
  });
  const [shown, setShown] = useState(() => placed([]));
  if (shown.data !== data) setShown(placed(shown.rows));
  return {
    rows: shown.rows,
    loading: isPending,
    error: error?.message ?? null,
    loadMore: hasNextPage ? () => void fetchNextPage({ cancelRefetch: false }) : null,
    tidy: () => setShown(placed([])),
  };
}
