"use client";

import { createContext, type ReactNode, useContext, useState } from "react";
import { withdraw } from "@/app/(customer)/chat/actions";
import { Button } from "@/components/ui/button";
import { useSay } from "@/components/ui/language";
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
  const say = useSay();
  const pane = useContext(PaneActionsContext);
  if (!pane) return null;
  return (
    <Button className="self-start" disabled={pane.disputing} onClick={() => pane.dispute(refusal)}>
      {say("card.dispute")}
    </Button>
  );
}

/** Stays on the card once the refund is decided, to say why a late click changed nothing. */
export function RequestActions({ refund }: { refund: Refund }): ReactNode {
  const say = useSay();
  const pane = useContext(PaneActionsContext);
  const { run, pending, error } = useChatAction(withdraw);
  const [asking, setAsking] = useState(false);
  const buttons = asking ? (
    <>
      <p className="w-full font-medium">{say("card.withdraw_ask")}</p>
      <Button key="yes" disabled={pending} onClick={() => run({ refund_id: refund.id })}>
        {say("card.withdraw_yes")}
      </Button>
      <Button key="toggle" variant="quiet" onClick={() => setAsking(false)}>
        {say("card.keep")}
      </Button>
    </>
  ) : (
    <>
      <Button key="change" onClick={() => pane?.correct(refund)}>
        {say("card.change")}
      </Button>
      <Button key="toggle" variant="quiet" onClick={() => setAsking(true)}>
        {say("card.withdraw")}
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
