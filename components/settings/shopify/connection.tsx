"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { testShopify } from "@/app/(staff)/settings/shopify/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useAction } from "@/components/ui/use-action";
import type { ShopStatus } from "@/lib/views/settings/shop-status";

const REFRESH_MS = 3000;

/** What the connection lacks, how far it has read, and the button that tests it. */
export function ShopConnection({ status }: { status: ShopStatus }): ReactNode {
  const { state, shortfalls, reachedAt, caughtUpAt } = status;
  const test = useAction(testShopify);
  const router = useRouter();
  const [summary, setSummary] = useState<string | null>(null);
  useEffect(() => {
    if (state === "working") return;
    const timer = setInterval(() => router.refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, [state, router]);
  const run = async (): Promise<void> => {
    setSummary(null);
    const result = await test.run({});
    if (result.ok) setSummary(result.value.summary);
    router.refresh();
  };
  return (
    <>
      {reachedAt && (
        <p className="text-muted">
          It reads the oldest first, and has reached <Time at={reachedAt} />. You can work
          meanwhile.
        </p>
      )}
      {caughtUpAt && (
        <p className="text-muted">
          Last caught up <Time at={caughtUpAt} />
        </p>
      )}
      {shortfalls.map((text) => (
        <Notice key={text} tone="warn">
          {text}
        </Notice>
      ))}
      <div className="flex flex-wrap items-center gap-3">
        <Button disabled={test.pending} onClick={run}>
          {test.pending ? "Testing…" : "Test Shopify"}
        </Button>
        <p className="text-muted text-xs">Checks the scopes and webhooks. It refunds nothing.</p>
      </div>
      <Notice tone="good">{summary}</Notice>
      <Notice tone="bad">{test.error}</Notice>
    </>
  );
}
