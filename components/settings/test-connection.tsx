"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { testModel } from "@/app/(staff)/settings/model/actions";
import { testShopify } from "@/app/(staff)/settings/shopify/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

const SERVICES = {
  model: {
    action: testModel,
    button: "Test connection",
    hint: "Makes a few real calls with the saved settings. Your provider may charge for them, outside the desk's budgets.",
  },
  shopify: {
    action: testShopify,
    button: "Test Shopify",
    hint: "Checks the scopes and webhooks. It refunds nothing.",
  },
};

export function TestConnection({ of }: { of: keyof typeof SERVICES }): ReactNode {
  const { action, button, hint } = SERVICES[of];
  const test = useAction(action);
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
          {test.pending ? "Testing…" : button}
        </Button>
        <p className="text-muted text-xs">{hint}</p>
      </div>
      <Notice tone="good">{summary}</Notice>
      <Notice tone="bad">{test.error}</Notice>
    </>
  );
}
