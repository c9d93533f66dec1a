"use client";

import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { revoke } from "@/app/(staff)/settings/tokens/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { useToast } from "@/components/ui/toast";

export function RevokeToken({ id, name }: { id: string; name: string }): ReactNode {
  const router = useRouter();
  const toast = useToast();
  const [asking, setAsking] = useState(false);
  const revoked = (): void => {
    toast({ text: `Revoked “${name}”.` });
    router.refresh();
  };
  return (
    <>
      <Button
        size="small"
        variant="danger"
        aria-label={`Revoke ${name}`}
        onClick={() => setAsking(true)}
      >
        Revoke
      </Button>
      {asking && (
        <ConfirmLoss
          title={`Revoke “${name}”?`}
          description="Whatever uses it is refused from now on."
          confirm="Revoke the token"
          action={() => revoke({ id })}
          onDone={revoked}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
