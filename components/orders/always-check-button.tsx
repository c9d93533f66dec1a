"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { markAlwaysCheck } from "@/app/(staff)/customers/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";

export function AlwaysCheckButton({
  customerId,
  isMarked,
}: {
  customerId: string;
  isMarked: boolean;
}): ReactNode {
  const router = useRouter();
  const mark = useAction(markAlwaysCheck);
  const change = async ({ detail: clicks }: { detail: number }): Promise<void> => {
    // The second click of a double one would undo the first.
    if (clicks > 1) return;
    await mark.run({ customer_id: customerId, always_check: !isMarked });
    router.refresh();
  };
  return (
    <>
      <Button disabled={mark.pending} onClick={change}>
        {isMarked ? "Stop always checking" : "Always check"}
      </Button>
      <Notice tone="bad">{mark.error}</Notice>
    </>
  );
}
