"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { testModel } from "@/app/(staff)/settings/model/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function TestConnection(): ReactNode {
  const test = useAction(testModel);
  const router = useRouter();
  const [summary, setSummary] = useState<string | null>(null);
  const run = async (): Promise<void> => {
    setSummary(null);
    const result = await test.run({});
    if (result.ok) setSummary(result.value.summary);
    router.refresh();
  };
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <Button disabled={test.pending} onClick={run}>
          {test.pending ? "Testing…" : "Test connection"}
        </Button>
        <p className="text-muted text-xs">
          Makes a few real calls with the saved settings. Your provider may charge for them, outside
          the desk's budgets.
        </p>
      </div>
      <Notice tone="good">{summary}</Notice>
      <Notice tone="bad">{test.error}</Notice>
    </>
  );
}
