"use client";

import { createContext, type ReactNode, useContext, useState } from "react";
import { withdraw } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/states";
import type { RefundCard as Refund } from "@/lib/views/chat/cards";
import { useChatAction } from "./session";

export type Disputed = { refund_id: string } | { order_id: string };

/** What a card can ask of the pane around it. */
interface PaneActions {
  correct(refund: Refund): void;
  dispute(refusal: Disputed): void;
  disputing: boolean;
}

export const PaneActionsContext = createContext<PaneActions | null>(null);

export function AskPerson({ refusal }: { refusal: Disputed }): ReactNode {
  const pane = useContext(PaneActionsContext);
  if (!pane) return null;
  return (
    <Button className="self-start" disabled={pane.disputing} onClick={() => pane.dispute(refusal)}>
      Ask a person to look at this
    </Button>
  );
}

/** Stays on the card once the refund is decided, to say why a late click changed nothing. */
export function RequestActions({ refund }: { refund: Refund }): ReactNode {
  const pane = useContext(PaneActionsContext);
  const { run, pending, error } = useChatAction(withdraw);
  const [asking, setAsking] = useState(false);
  const buttons = asking ? (
    <>
      <p className="w-full font-medium">Withdraw this request? Nothing will be refunded for it.</p>
      <Button key="yes" disabled={pending} onClick={() => run({ refund_id: refund.id })}>
        Yes, withdraw it
      </Button>
      <Button key="toggle" variant="quiet" onClick={() => setAsking(false)}>
        Keep it
      </Button>
    </>
  ) : (
    <>
      <Button key="change" onClick={() => pane?.correct(refund)}>
        Change request
      </Button>
      <Button key="toggle" variant="quiet" onClick={() => setAsking(true)}>
        Withdraw
      </Button>
    </>
  );
  return (
    <>
      {error && <Notice tone="bad">{error}</Notice>}
      {refund.changeable && <div className="flex flex-wrap items-center gap-2">{buttons}</div>}
      {refund.status === "rejected" && <AskPerson refusal={{ refund_id: refund.id }} />}
    </>
  );
}
