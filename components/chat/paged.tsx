import type { InfiniteData, UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
import { Loading, Notice } from "@/components/ui/states";
import type { Page } from "@/lib/domain/page";

export type Pages<Row> = UseInfiniteQueryResult<InfiniteData<Page<Row>>>;

/**
 * What was read earlier stays through a broken connection, but not once this browser has lost the
 * right to it.
 */
export function rowsOf<Row>({ data, error }: Pages<Row>): Row[] {
  if (isSignedOut({ error }) || error?.cause === "conversation_not_found") return [];
  return data?.pages.flatMap((page) => page.data) ?? [];
}

export function isSignedOut({ error }: { error: Error | null }): boolean {
  return error?.cause === "unauthenticated";
}

/** Why a read failed. An error with a cause is the desk's own answer, already translated. */
export function Failure({ error, retry }: { error: Error; retry(): unknown }): ReactNode {
  const say = useSay();
  return (
    <Notice tone="bad">
      {error.cause ? error.message : say("error.no_connection")}{" "}
      <button type="button" className="underline" onClick={() => retry()}>
        {say("ui.retry")}
      </button>
    </Notice>
  );
}

/**
 * What stands at the end of a list: that it is loading, why it did not load, or the way to more of
 * it.
 */
export function ListEnd({ pages, more }: { pages: Pages<unknown>; more: string }): ReactNode {
  const say = useSay();
  if (pages.isLoading) return <Loading />;
  if (pages.error && !isSignedOut(pages))
    return <Failure error={pages.error} retry={pages.refetch} />;
  if (!pages.hasNextPage) return null;
  return (
    <Button
      variant="quiet"
      className="self-center"
      onClick={() => pages.fetchNextPage({ cancelRefetch: false })}
    >
      {pages.isFetchingNextPage ? `${say("ui.loading")}…` : more}
    </Button>
  );
}
