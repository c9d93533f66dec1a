"use client";

import { type ReactNode, useState } from "react";
import { replaceSecret, showSecret } from "@/app/(staff)/settings/chat/actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { CopyField } from "@/components/ui/copy-field";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import { mapResult } from "@/lib/domain/result";

export function SigningSecret(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  const [confirming, setConfirming] = useState(false);
  const show = useAction(async () => mapResult(await showSecret(null), setSecret));
  const toast = useToast();
  return (
    <>
      <p className="text-muted">
        Whoever has it can chat as any customer. Keep it on your server, and never in a page.
      </p>
      {secret && <CopyField label="REFUND_DESK_SECRET" value={secret} />}
      <Notice tone="bad">{show.error}</Notice>
      <div className="flex flex-wrap gap-2">
        {!secret && <Button onClick={() => show.run(null)}>Show the secret</Button>}
        <Button variant="danger" onClick={() => setConfirming(true)}>
          Replace the secret
        </Button>
      </div>
      {confirming && (
        <ConfirmLoss
          title="Replace the secret?"
          description="Nobody can start a chat on your site until your server has the new one. Chats that are open go on for up to two hours."
          confirm="Replace it"
          action={async () => mapResult(await replaceSecret(null), setSecret)}
          onDone={() => toast({ text: "Replaced. Give your server the new secret." })}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
