"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useChanges } from "@/components/ui/use-changes";
import { refreshCases } from "./refresh-cases";

/**
 * The console's one stream: any query whose key starts with "cases" is read again when a case,
 * refund or alert changes.
 */
export function ConsoleChanges(): null {
  const client = useQueryClient();
  useChanges("/api/console/events", () => void refreshCases(client));
  return null;
}
