"use client";

import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { endApproval } from "@/app/(staff)/approvals/actions";
import { Button } from "@/components/ui/button";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { label } from "@/lib/domain/words";

/** Asks for no confirmation: ending one only sends refunds back to people. */
export function EndApproval({ id, reason }: { id: string; reason: string }): ReactNode {
  const end = useAction(endApproval);
  const [router, toast] = [useRouter(), useToast()];
  const run = async (): Promise<void> => {
    const result = await end.run({ id });
    toast({ text: result.ok ? "Ended. These refunds wait for staff again." : result.message });
    router.refresh();
  };
  return (
    <Button
      size="small"
      variant="danger"
      aria-label={`End it now for ${label(reason)}`}
      disabled={end.pending}
      onClick={run}
    >
      End it now
    </Button>
  );
}
