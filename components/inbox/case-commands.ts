import { hasRole, type StaffActor } from "@/lib/domain/actor";
import type { Handling } from "@/lib/support/cases/handle-case";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { act, type Command, type Done, type Prompt, present, reporting } from "./command";
import { askCommand, handOverCommands, writingCommands } from "./conversation-commands";
import {
  decisionCommands,
  failedPayoutCommands,
  payCommand,
  undoCommand,
  withdrawCommand,
} from "./refund-commands";
import { returnCommands } from "./return-commands";

function notePrompt(title: string, label: string, description?: string): Prompt {
  return { title, description, label, multiline: true, maxLength: 1000, submit: () => title };
}

function settling(
  { id, taskId }: CaseDetail,
  outcome: "agreed" | "disagreed" | "resolved",
): Command["run"] {
  return ({ text, sent }) =>
    reporting(act("conclude", { ...sent, case_id: id, task_id: taskId, outcome, note: text }), {
      text: `Closed as ${outcome}.`,
      outcome,
    });
}

function emailCommands({ id, taskId, draft, customer }: CaseDetail): Command[] {
  const deciding =
    (send: boolean, done: Done): Command["run"] =>
    ({ sent }) =>
      reporting(act("decideEmail", { ...sent, case_id: id, task_id: taskId, send }), done);
  return [
    {
      key: "a",
      label: draft?.canMail ? "Send the email" : "No mail server",
      variant: "primary",
      blocked: !draft?.canMail,
      run: deciding(true, {
        text: `The email to ${customer.email} is queued.`,
        outcome: "approved",
      }),
    },
    {
      key: "r",
      label: "Discard",
      variant: "danger",
      run: deciding(false, { text: "Discarded. Nothing was sent.", outcome: "discarded" }),
    },
  ];
}

function changeCommands({ taskId, subjectId }: CaseDetail): Command[] {
  const finishing =
    (made: boolean, done: Done): Command["run"] =>
    ({ sent }) =>
      reporting(
        act("finishChange", { ...sent, change_id: subjectId, task_id: taskId, made }),
        done,
      );
  return [
    {
      key: "a",
      label: "I have made the change",
      variant: "primary",
      run: finishing(true, { text: "Recorded as made.", outcome: "made" }),
    },
    {
      key: "r",
      label: "It cannot be made",
      variant: "danger",
      run: finishing(false, { text: "Recorded as not made.", outcome: "not made" }),
    },
  ];
}

const NOTHING_IS_BOOKED =
  "This records no payment. Paid by bank transfer? Choose Pay by hand instead, or it can be refunded again.";

/** The ways to close an open case, for each kind. */
function waysToClose(detail: CaseDetail, me: StaffActor): Command[] {
  const { refund, order } = detail;
  const undo = refund?.mayUndo && {
    ...undoCommand(refund, refund.version),
    label: "Undo approval",
  };
  if (detail.closed) return present(undo);
  switch (detail.kind) {
    case "refund":
      return refund && order
        ? present(
            ...decisionCommands(refund, order.id),
            askCommand(detail),
            refund.mayWithdraw && withdrawCommand(refund, order.id),
          )
        : [];
    case "manual_payout":
      return present(
        refund && order && payCommand(refund.id, refund.amount, order.id),
        askCommand(detail),
        undo,
      );
    case "failed_payout":
      return [
        ...(refund && order ? failedPayoutCommands(refund.id, refund.amount, order.id) : []),
        {
          key: "r",
          label: "Close without paying",
          prompt: notePrompt("Close without paying", "Why nothing is owed", NOTHING_IS_BOOKED),
          run: settling(detail, "resolved"),
        },
        askCommand(detail),
      ];
    case "handoff":
      return handOverCommands(detail, me.id);
    case "declined":
      return [
        {
          key: "a",
          label: "Agree: nothing is due",
          variant: "primary",
          run: settling(detail, "agreed"),
        },
        askCommand(detail),
      ];
    case "email":
      return emailCommands(detail);
    case "order_change":
      return [...changeCommands(detail), askCommand(detail)];
    case "review":
      return [
        { key: "a", label: "Looks right", variant: "primary", run: settling(detail, "agreed") },
        {
          key: "r",
          label: "Was wrong",
          variant: "danger",
          prompt: notePrompt("Record as wrong", "What was wrong", "This takes no money back."),
          run: settling(detail, "disagreed"),
        },
      ];
  }
}

/** Under a hold, support can still talk to the customer, and take the conversation over. */
export function closingCommands(detail: CaseDetail, me: StaffActor): Command[] {
  const isHeld = detail.hold !== null && !hasRole(me, "manager");
  return waysToClose(detail, me).map((one) =>
    isHeld && !"ch".includes(one.key) ? { ...one, blocked: true } : one,
  );
}

function holdCommand({ id, hold, refund, closed }: CaseDetail, me: StaffActor): Command | null {
  const isManager = hasRole(me, "manager");
  if (hold)
    return isManager
      ? {
          key: "e",
          label: "Lift the hold",
          run: ({ sent }) =>
            reporting(act("lift", { ...sent, case_id: id }), { text: "The hold is lifted." }),
        }
      : null;
  if (closed && refund?.status !== "approved") return null;
  const title = isManager ? "Put on hold" : "Send to a manager";
  const effect =
    "Only a manager can then decide or pay anything on this order, until one lifts the hold.";
  return {
    key: "e",
    label: isManager ? "Hold" : "Escalate",
    variant: refund?.obstacle && !refund.firstApprover ? "primary" : undefined,
    prompt: {
      ...notePrompt(title, "Note for the manager (optional)", effect),
      multiline: false,
      optional: true,
    },
    run: ({ text, sent }) =>
      reporting(
        act("escalate", { ...sent, case_id: id, note: text }),
        isManager
          ? { text: "It is on hold." }
          : { text: "Sent to a manager.", outcome: "escalated" },
      ),
  };
}

function handling({ id }: CaseDetail, wanted: Handling, done: Done): Command["run"] {
  return ({ sent }) => reporting(act("handle", { ...sent, case_id: id, handling: wanted }), done);
}

export function assignCommand(
  detail: CaseDetail,
  to: { id: string; name: string } | undefined,
): Command {
  const text = to ? `Assigned to ${to.name}.` : "Unassigned.";
  return {
    key: "m",
    label: "Assign to me",
    run: handling(detail, { kind: "assign", staff_id: to?.id ?? null }, { text }),
  };
}

/**
 * The ways to move an open case without deciding it. One with a `variant` is the likely next step,
 * and stands with the decisions.
 */
export function handlingCommands(detail: CaseDetail, me: StaffActor): Command[] {
  const { parcel, asideUntil } = detail;
  const awaitsGoods = detail.kind === "refund" && Boolean(parcel?.awaited.length);
  if (detail.closed) return present(...writingCommands(detail), holdCommand(detail, me));
  const until = awaitsGoods ? "goods_return" : "customer_answers";
  const awaited = awaitsGoods ? "the goods" : "the customer";
  return present(
    ...returnCommands(detail, me),
    ...writingCommands(detail),
    detail.assigneeId !== me.id && assignCommand(detail, me),
    holdCommand(detail, me),
    asideUntil
      ? {
          key: "w",
          label: "Bring back",
          run: handling(detail, { kind: "bring_back" }, { text: "It is back in the queue." }),
        }
      : detail.kind !== "email" &&
          detail.kind !== "review" && {
            key: "w",
            label: awaitsGoods ? "Wait for the goods" : "Put aside",
            run: handling(
              detail,
              { kind: "put_aside", until },
              { text: `Put aside, to wait for ${awaited}.`, outcome: "put aside" },
            ),
          },
  );
}
