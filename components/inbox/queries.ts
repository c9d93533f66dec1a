import type { InfiniteData, UseInfiniteQueryOptions, UseQueryOptions } from "@tanstack/react-query";
import { fetchJson } from "@/components/ui/fetch-json";
import type { Page } from "@/lib/domain/page";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { QueueRow } from "@/lib/views/inbox/queue";
import type { View } from "@/lib/views/inbox/views";

export interface Place {
  view: View;
  q: string;
}

type Rows = Page<QueueRow>;

export function queueQuery({
  view,
  q,
}: Place): UseInfiniteQueryOptions<Rows, Error, InfiniteData<Rows>, string[], string> {
  return {
    queryKey: ["cases", "queue", view, q],
    queryFn: ({ pageParam }) =>
      fetchJson(`/api/console/inbox?${new URLSearchParams({ view, q, cursor: pageParam })}`),
    initialPageParam: "",
    getNextPageParam: (page) => page.next_cursor,
    // A remembered list would show rows that have gone, and then have to keep their places.
    gcTime: 0,
  };
}

export function caseQuery(
  caseId: string,
  taskId = "",
): UseQueryOptions<CaseDetail, Error, CaseDetail, string[]> {
  return {
    queryKey: ["cases", "case", caseId, taskId],
    queryFn: () => fetchJson(`/api/console/inbox/${encodeURIComponent(caseId)}?task=${taskId}`),
    gcTime: 0,
    // The console's stream marks it stale when anything changes.
    staleTime: 30_000,
  };
}
