import { decideDraft, finish, goodsAreBack, handle, settle } from "@/app/(staff)/inbox/actions";
import { hasRole, type StaffActor } from "@/lib/domain/actor";
import type { Handling } from "@/lib/support/cases/handle-case";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import { type Command, type Done, type Prompt, present, reporting } from "./command";
import { askCommand, handOverCommands } from "./conversation-commands";
import { decisionCommands, failedPayoutCommands, payCommand, undoCommand } from "./refund-commands";

function notePrompt(title: string, label: string, description?: string): Prompt {
  return { title, description, label, multiline: true, maxLength: 1000, submit: () => title };
}

function settling(
  { id }: CaseDetail,
  outcome: "agreed" | "disagreed" | "resolved",
): Command["run"] {
  return ({ text }) =>
    reporting(settle({ case_id: id, outcome, note: text }), {
      text: `Closed as ${outcome}.`,
      outcome,
    });
}

function emailCommands({ id, draft, customer }: CaseDetail): Command[] {
  const deciding =
    (send: boolean, done: Done): Command["run"] =>
    () =>
      reporting(decideDraft({ case_id: id, send }), done);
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

function changeCommands({ id, subjectId }: CaseDetail): Command[] {
  const finishing =
    (made: boolean, done: Done): Command["run"] =>
    () =>
      reporting(finish({ change_id: subjectId, case_id: id, made }), done);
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
export function closingCommands(detail: CaseDetail, me: StaffActor): Command[] {
  const { refund, order, conversation } = detail;
  const undo = refund?.mayUndo && {
    ...undoCommand(refund, refund.version),
    label: "Undo approval",
  };
  if (detail.closed) return present(undo);
  switch (detail.kind) {
    case "refund":
      return refund && order ? [...decisionCommands(refund, order.id), askCommand(detail)] : [];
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
      return conversation ? handOverCommands(conversation, me.id) : [];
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

function handling({ id }: CaseDetail, wanted: Handling, done: Done): Command["run"] {
  return () => reporting(handle({ case_id: id, handling: wanted }), done);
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
  const { refund, order, asideUntil } = detail;
  if (detail.closed) return [];
  const until = refund?.awaitsGoods ? "goods_return" : "customer_answers";
  const awaited = refund?.awaitsGoods ? "the goods" : "the customer";
  return present(
    detail.assigneeId !== me.id && assignCommand(detail, me),
    !detail.escalated &&
      !hasRole(me, "manager") && {
        key: "e",
        label: "Escalate",
        variant: refund?.obstacle && !refund.firstApprover ? "primary" : undefined,
        prompt: {
          ...notePrompt("Send to a manager", "Note for the manager (optional)"),
          multiline: false,
          optional: true,
        },
        run: (given) =>
          handling(
            detail,
            { kind: "escalate", note: given.text },
            { text: "Sent to a manager.", outcome: "escalated" },
          )(given),
      },
    asideUntil
      ? {
          key: "w",
          label: "Bring back",
          run: handling(detail, { kind: "bring_back" }, { text: "It is back in the queue." }),
        }
      : detail.kind !== "email" &&
          detail.kind !== "review" && {
            key: "w",
            label: `Wait for ${awaited}`,
            run: handling(
              detail,
              { kind: "put_aside", until },
              { text: `Put aside, to wait for ${awaited}.`, outcome: "put aside" },
            ),
          },
    order &&
      refund?.awaitsGoods && {
        key: "g",
        label: "Goods are back",
        variant: "plain",
        run: () =>
          reporting(goodsAreBack({ order_id: order.id }), {
            text: `Recorded: the goods of order ${order.id} are back.`,
          }),
      },
  );
}
