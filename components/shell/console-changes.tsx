"use client";

import { useQuery, useQueryClient } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect } from "react";
import { fetchJson } from "@/components/ui/fetch-json";
import { ShownPerson } from "@/components/ui/shown-person";
import { useChanges } from "@/components/ui/use-changes";
import { SignedOut, Veil } from "@/components/ui/veil";
import type { StaffActor } from "@/lib/domain/actor";
import { refreshCases } from "./refresh-cases";

/**
 * The console's one stream: any query whose key starts with "cases" is read again when a case,
 * refund or alert changes, or the person whom the page shows. The page then follows their rights.
 */
export function ConsoleChanges({ staff }: { staff: StaffActor }): ReactNode {
  const client = useQueryClient();
  const router = useRouter();
  useChanges("/api/console/events", () => void refreshCases(client));
  // Back shows a page as Next last drew it, however long ago that was.
  useEffect(() => {
    const redraw = (): void => void setTimeout(() => router.refresh());
    addEventListener("popstate", redraw);
    return () => removeEventListener("popstate", redraw);
  }, [router]);
  const { data: now, error } = useQuery({
    queryKey: ["cases", "session", staff.id],
    queryFn: () => fetchJson<StaffActor>("/api/console/session"),
    initialData: staff,
    // The stream opens with a change, which asks.
    staleTime: Number.POSITIVE_INFINITY,
    retry: false,
  });
  const isOutdated = now.role !== staff.role || now.name !== staff.name;
  useEffect(() => {
    if (isOutdated) router.refresh();
  }, [isOutdated, router]);
  return (
    <>
      <ShownPerson id={staff.id} />
      {error?.cause === "unauthenticated" && (
        <Veil>
          <SignedOut home="/inbox" />
        </Veil>
      )}
    </>
  );
}
