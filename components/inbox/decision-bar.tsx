"use client";

import { type ReactNode, useEffect, useState } from "react";
import { Notice } from "@/components/ui/states";
import type { StaffActor } from "@/lib/domain/actor";
import { displayMoney } from "@/lib/domain/money";
import type { Started } from "@/lib/support/cases/start-refund";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { AssignMenu } from "./assign-menu";
import { assignCommand, closingCommands, handlingCommands } from "./case-commands";
import { asksFirst, type Command, type Done, onCase } from "./command";
import { withMessage } from "./conversation-commands";
import { KeyButton } from "./key-button";
import type { Binding } from "./keyboard";
import { OrderPicker } from "./order-picker";
import { ReplyBlanks } from "./saved-reply-picker";
import { StartRefundDialog } from "./start-refund";
import { useCommands } from "./use-commands";
import { useFirstLook } from "./use-first-look";
import { useKeys } from "./use-keys";

export interface Deciding {
  me: StaffActor;
  /** True when the inbox, and not the reader, chose this case. */
  arrivedUnasked: boolean;
  /** Says which keys mean this case, so that none of them means the one before. */
  onKeys(keys: string): void;
  onDone(done: Done): void;
  onStarted(started: Started): void;
}

interface DecisionBarProps extends Deciding {
  detail: CaseDetail;
  /** The order on which the form that starts a refund is open. */
  refunding: string | null;
  onRefunding(orderId: string | null): void;
}

/** The keys that leave a case for later, or for someone else. */
const LEAVING = ["c", "e", "w"];

function hasMoreAfter({ otherTasks }: CaseDetail, key: string): boolean {
  // A decision with a message has answered the conversation too.
  const done = ["manual_payout", "declined", ...(key === "s" ? ["handoff"] : [])];
  return !LEAVING.includes(key) && otherTasks.some(({ kind }) => !done.includes(kind));
}

export function DecisionBar({
  detail,
  me,
  refunding,
  onRefunding,
  ...deciding
}: DecisionBarProps): ReactNode {
  const { closed, order, kind } = detail;
  const look = useFirstLook(`${detail.taskId}:${detail.version}`, deciding.arrivedUnasked);
  const tied = (loose: Command): Command => onCase(detail, loose);
  const closing = closingCommands(detail, me).map(tied);
  const [first] = closing;
  const takesMessage =
    first?.variant === "primary" &&
    !asksFirst(first) &&
    !first.blocked &&
    kind !== "email" &&
    kind !== "review";
  const handling = [
    ...(takesMessage ? [withMessage(detail, first)] : []),
    ...handlingCommands(detail, me).map(tied),
  ];
  const { start, bindingOf, pending, error, dialog } = useCommands({
    current: [...closing, ...handling],
    lookMs: look.lookMs,
    onDone: (done, { key }) => deciding.onDone({ ...done, stays: hasMoreAfter(detail, key) }),
  });

  // A dialog shows what it is about before it acts, so only a command that acts at once has to
  // wait.
  const tooSoon = (command: Command): boolean => !look.seen && !asksFirst(command);
  const [picking, setPicking] = useState(false);
  const { latestOrders } = detail.customer;
  const onlyOrder = order ?? (latestOrders.length === 1 ? latestOrders[0] : undefined);
  const pickOrder = latestOrders.length > 1 ? () => setPicking(true) : undefined;
  const newRefund = onlyOrder ? () => onRefunding(onlyOrder.id) : pickOrder;
  const keyed = [...closing, ...handling];
  const keys = keyed.map(({ key }) => key).join("");
  const { onKeys } = deciding;
  useEffect(() => onKeys(keys), [onKeys, keys]);
  const early: Binding = {
    dead: "This case has only just appeared. Read it, then press again.",
    onPress: look.restart,
  };
  useKeys(
    {
      ...Object.fromEntries(keyed.map((one) => [one.key, tooSoon(one) ? early : bindingOf(one)])),
      n: newRefund,
    },
    closed && `This case is closed: ${closed.outcome} by ${closed.by ?? "the desk"}.`,
  );

  const button = (command: Command, small?: true): ReactNode => (
    <KeyButton
      key={command.key}
      shortcut={command.key}
      variant={command.blocked ? "plain" : small ? "quiet" : command.variant}
      size={small && "small"}
      disabled={command.blocked || pending || tooSoon(command)}
      onClick={(event) => event.detail < 2 && start(command)}
    >
      {command.label}
    </KeyButton>
  );
  const amount = detail.refund && displayMoney(detail.refund.amount);
  const blanks = { name: detail.customer.name, order: order?.id, amount };
  const answersWithRefund = !closed && (kind === "declined" || kind === "handoff") && newRefund;
  return (
    <div className="sticky bottom-0 flex shrink-0 flex-col gap-1.5 border-t bg-surface px-4 pt-2.5 pb-1.5">
      <Notice tone="bad">{error}</Notice>
      <div className="flex flex-wrap gap-2 empty:hidden">
        {[...closing, ...handling.filter(({ variant }) => variant)].map((command) =>
          button(command),
        )}
        {answersWithRefund && (
          <KeyButton shortcut="n" onClick={newRefund}>
            {kind === "declined" ? "Refund as goodwill" : "Start a refund"}
          </KeyButton>
        )}
      </div>
      <div className="-ml-2 flex items-center gap-x-1 max-md:overflow-x-auto md:flex-wrap">
        {handling.filter(({ variant }) => !variant).map((command) => button(command, true))}
        {newRefund && !answersWithRefund && (
          <KeyButton shortcut="n" variant="quiet" size="small" onClick={newRefund}>
            New refund
          </KeyButton>
        )}
        {!closed && (
          <AssignMenu detail={detail} onPick={(to) => start(tied(assignCommand(detail, to)))} />
        )}
      </div>
      <ReplyBlanks value={blanks}>{dialog}</ReplyBlanks>
      {picking && (
        <OrderPicker
          customerId={detail.customer.id}
          onClose={() => setPicking(false)}
          onPick={(orderId) => {
            setPicking(false);
            onRefunding(orderId);
          }}
        />
      )}
      {refunding && (
        <StartRefundDialog
          orderId={refunding}
          from={closed ? undefined : { case_id: detail.id, case_version: detail.version }}
          reason={kind === "failed_payout" ? detail.refund?.reason : undefined}
          onClose={() => onRefunding(null)}
          onStarted={(started) => {
            onRefunding(null);
            deciding.onStarted(started);
          }}
        />
      )}
    </div>
  );
}
