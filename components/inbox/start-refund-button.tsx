"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/components/ui/button";
import { useToast } from "@/components/ui/toast";
import type { Started } from "@/lib/support/cases/start-refund";
import { StartRefundDialog } from "./start-refund";

/** Ends on the new refund's case, where it can be approved. */
export function StartRefundButton({ orderId }: { orderId: string }): ReactNode {
  const [open, setOpen] = useState(false);
  const router = useRouter();
  const toast = useToast();
  const onStarted = ({ caseId, amount }: Started): void => {
    setOpen(false);
    toast({ text: `Started a refund of ${amount}. It waits for approval.` });
    router.push(`/inbox?case=${caseId}`);
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>Start a refund</Button>
      {open && (
        <StartRefundDialog orderId={orderId} onStarted={onStarted} onClose={() => setOpen(false)} />
      )}
    </>
  );
}
