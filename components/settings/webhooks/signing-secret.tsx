"use client";

import { type ReactNode, useState } from "react";
import { replaceSecret, showSecret } from "@/app/(staff)/settings/webhooks/actions";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Card } from "@/components/ui/page";
import { Notice } from "@/components/ui/states";
import { useAction } from "@/components/ui/use-action";
import type { Result } from "@/lib/domain/result";

export function SigningSecret(): ReactNode {
  const [secret, setSecret] = useState<string>();
  const [confirming, setConfirming] = useState(false);
  const show = useAction(showSecret);
  const replace = useAction(replaceSecret);
  const display = (answer: Result<string>): void => {
    if (!answer.ok) return;
    setSecret(answer.value);
    setConfirming(false);
  };
  return (
    <Card title="Signing secret">
      <p className="text-muted">
        Each event is signed in the Standard Webhooks format. Check the signature with this secret
        before you act on one.
      </p>
      {secret && <CopyField label="Secret" value={secret} />}
      <Notice tone="bad">{show.error}</Notice>
      <div className="flex gap-2">
        <Button
          disabled={show.pending}
          onClick={() => (secret ? setSecret(undefined) : show.run(null).then(display))}
        >
          {secret ? "Hide the secret" : "Show the secret"}
        </Button>
        <Button variant="danger" onClick={() => setConfirming(true)}>
          Replace…
        </Button>
      </div>
      {confirming && (
        <Dialog
          title="Replace the signing secret?"
          description="The old one stops at once. Events that your system refuses until it has the new one are tried again for three days."
          onClose={() => setConfirming(false)}
        >
          <Notice tone="bad">{replace.error}</Notice>
          <div className="flex justify-end gap-2">
            <Button onClick={() => setConfirming(false)}>Keep it</Button>
            <Button
              variant="danger"
              disabled={replace.pending}
              onClick={() => replace.run(null).then(display)}
            >
              Replace the secret
            </Button>
          </div>
        </Dialog>
      )}
    </Card>
  );
}
