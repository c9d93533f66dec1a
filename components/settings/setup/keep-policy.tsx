"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { keepPolicy } from "@/app/(staff)/setup/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function KeepPolicy(): ReactNode {
  const keep = useAction(keepPolicy);
  const router = useRouter();
  return (
    <>
      <Button
        disabled={keep.pending}
        onClick={async () => (await keep.run({})).ok && router.refresh()}
      >
        Keep the default rules
      </Button>
      <Notice tone="bad">{keep.error}</Notice>
    </>
  );
}
