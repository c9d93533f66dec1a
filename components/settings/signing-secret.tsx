"use client";

import { type ReactNode, useState } from "react";
import { replaceSecret, showSecret } from "@/app/(staff)/settings/secret-actions";
import { Button } from "@/components/ui/button";
import { ConfirmLoss } from "@/components/ui/confirm-loss";
import { CopyField } from "@/components/ui/copy-field";
import { Notice } from "@/components/ui/states";
import { useToast } from "@/components/ui/toast";
import { useAction } from "@/components/ui/use-action";
import type { SecretUse } from "@/lib/desk/signing-secrets";
import { mapResult } from "@/lib/domain/result";

const WORDS: Record<SecretUse, { label: string; purpose: string; loss: string }> = {
  widget: {
    label: "REFUND_DESK_SECRET",
    purpose:
      "Whoever has it can chat as any customer. Keep it on your server, and never in a page.",
    loss: "Nobody can chat on your site until your server has the new one. A chat that is on screen goes on for up to two hours.",
  },
  webhook: {
    label: "Secret",
    purpose:
      "Each event is signed in the Standard Webhooks format. Check the signature with this secret before you act on one.",
    loss: "The old one stops at once. Events that your system refuses until it has the new one are tried again for three days.",
  },
};

export function SigningSecret({ use }: { use: SecretUse }): ReactNode {
  const { label, purpose, loss } = WORDS[use];
  const [secret, setSecret] = useState<string | null>(null);
  const [confirming, setConfirming] = useState(false);
  const show = useAction(async () => mapResult(await showSecret(use), setSecret));
  const toast = useToast();
  return (
    <>
      <p className="text-muted">{purpose}</p>
      {secret && <CopyField label={label} value={secret} />}
      <Notice tone="bad">{show.error}</Notice>
      <div className="flex flex-wrap gap-2">
        <Button disabled={show.pending} onClick={() => (secret ? setSecret(null) : show.run(null))}>
          {secret ? "Hide the secret" : "Show the secret"}
        </Button>
        <Button variant="danger" onClick={() => setConfirming(true)}>
          Replace the secret
        </Button>
      </div>
      {confirming && (
        <ConfirmLoss
          title="Replace the secret?"
          description={loss}
          confirm="Replace it"
          action={async () => mapResult(await replaceSecret(use), setSecret)}
          onDone={() => toast({ text: "Replaced. Give your server the new secret." })}
          onClose={() => setConfirming(false)}
        />
      )}
    </>
  );
}
