"use client";

import { type ReactNode, useState } from "react";
import { replaceSecret, showSecret } from "@/app/(staff)/settings/chat/actions";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/states";
import { type Action, useAction } from "@/components/ui/use-action";

export function SigningSecret(): ReactNode {
  const [secret, setSecret] = useState<string | null>(null);
  const [confirming, setConfirming] = useState(false);
  const show = useAction(showSecret);
  const replace = useAction(replaceSecret);
  const reveal = async (action: Action<null, string>): Promise<void> => {
    const answer = await action.run(null);
    setConfirming(false);
    if (answer.ok) setSecret(answer.value);
  };
  return (
    <>
      <p className="text-muted">Whoever has it can chat as any customer. Keep it on your server, and never in a page.</p>
      {secret && <CopyField label="REFUND_DESK_SECRET" value={secret} />}
      <Notice tone="bad">{show.error ?? replace.error}</Notice>
      <div className="flex flex-wrap gap-2">
        {!secret && <Button onClick={() => reveal(show)}>Show the secret</Button>}
        <Button variant="danger" onClick={() => setConfirming(true)}>
          Replace the secret
        </Button>
      </div>
      {confirming && (
        <Dialog
          title="Replace the secret?"
          description="Nobody can start a chat on your site until your server has the new one. Chats that are open go on for up to two hours."
          onClose={() => setConfirming(false)}
        >
          <div className="flex justify-end gap-2">
            <Button onClick={() => setConfirming(false)}>Keep it</Button>
            <Button variant="danger" disabled={replace.pending} onClick={() => reveal(replace)}>
              Replace it
            </Button>
          </div>
        </Dialog>
      )}
    </>
  );
}
