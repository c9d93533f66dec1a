import { SECOND_MS } from "@/lib/domain/clock";
import { displayMinor, displayMoney, type Money, parseAmount } from "@/lib/domain/money";
import type { CaseRefund } from "@/lib/views/inbox/case-refund";
import { LAWFUL_DEDUCTIONS } from "./case-words";
import { act, type Command, present, reporting } from "./command";

export function undoCommand({ id }: CaseRefund, version: number): Command {
  return {
    key: "z",
    label: "Undo",
    run: ({ sent }) =>
      reporting(act("undo", { ...sent, refund_id: id, version }), (after) => ({
        text: `Undone: ${displayMoney(after)} on order ${after.order_id} is waiting again.`,
      })),
  };
}

/** It names the amount on screen, so that one which has shrunk since is refused. */
export function payCommand(id: string, money: Money, orderId: string): Command {
  const amount = displayMoney(money);
  return {
    key: "p",
    label: "Mark paid",
    variant: "primary",
    prompt: {
      title: `Mark ${amount} paid on order ${orderId}`,
      description:
        "The desk moves no money for this order. Pay it in your shop or bank first; the customer is then told that it is paid.",
      label: "Payment reference",
      maxLength: 200,
      submit: () => `Mark ${amount} paid`,
    },
    run: ({ text, sent }) =>
      reporting(
        act("markPaid", { ...sent, refund_id: id, reference: text, amount: money.amount }),
        {
          text: `Marked ${amount} paid on order ${orderId}.`,
          outcome: "paid",
        },
      ),
  };
}

/** The two ways to get a failed payout's money to the customer. */
export function failedPayoutCommands(id: string, money: Money, orderId: string): Command[] {
  const amount = displayMoney(money);
  return [
    {
      key: "a",
      label: "Try again",
      variant: "primary",
      run: ({ sent }) =>
        reporting(act("retry", { ...sent, refund_id: id }), {
          text: `${amount} on order ${orderId} waits for approval again.`,
        }),
    },
    {
      key: "p",
      label: "Pay by hand instead",
      prompt: {
        title: `Pay ${amount} by hand on order ${orderId}`,
        description:
          "Pay it from your bank or shop first. The desk then books it, and these items cannot be refunded again.",
        label: "Payment reference",
        maxLength: 200,
        submit: () => `Mark ${amount} paid`,
      },
      run: ({ text, sent }) =>
        reporting(act("payByHand", { ...sent, refund_id: id, reference: text }), {
          text: `Booked ${amount} as paid by hand on order ${orderId}.`,
          outcome: "paid by hand",
        }),
    },
  ];
}

export function approving(refund: CaseRefund, orderId: string): Command["run"] {
  return ({ text, fields, sent, lookMs }) =>
    reporting(
      act("approve", {
        ...sent,
        ...fields,
        refund_id: refund.id,
        version: refund.version,
        amount: text || null,
        look_ms: lookMs,
      }),
      (after) => {
        if (after.status === "pending")
          return {
            text: `You gave the first approval of ${displayMoney(after)}. It needs a second.`,
            outcome: "first approval",
          };
        const byHand = refund.provider === "manual";
        return {
          text: `Approved ${displayMoney(after)} on order ${orderId}.${byHand ? " It is to be paid by hand." : ""}`,
          outcome: "approved",
          followUps: present(
            refund.undoSeconds > 0 && undoCommand(refund, after.version),
            byHand &&
              payCommand(refund.id, { amount: after.amount, currency: after.currency }, orderId),
          ),
          followUpMs: refund.undoSeconds * SECOND_MS,
        };
      },
    );
}

/** Approve, lower and reject. Each names the version on screen. */
export function decisionCommands(refund: CaseRefund, orderId: string): Command[] {
  const { currency } = refund.amount;
  const amount = displayMoney(refund.amount);
  const step = refund.needsTwo ? ` (${refund.firstApprover ? 2 : 1} of 2)` : "";
  const run = approving(refund, orderId);
  const { offer } = refund;
  const offered = offer
    ? `Approve ${displayMoney(offer.pays)}${offer.items ? " for what is back" : ""}${step}`
    : "Needs Part or deductions";
  const isWhole = !offer?.items && !offer?.byRule.length;
  return [
    {
      key: "a",
      label: refund.obstacle?.label ?? offered,
      variant: refund.wish ? "plain" : "primary",
      blocked: refund.obstacle !== null || !offer,
      run: (given) => run({ ...given, fields: { items: offer?.items, deductions: offer?.byRule } }),
    },
    {
      key: "l",
      label: "Lower amount",
      prompt: {
        title: `Approve less than ${amount}`,
        description: `It cannot be raised. Undoing the approval brings the amount back.${isWhole ? "" : " It is for all of the items, and nothing more is deducted from it."}${refund.isOwedByLaw ? ` ${LAWFUL_DEDUCTIONS}` : ""}`,
        label: `Amount in ${currency}`,
        maxLength: 20,
        currency,
        submit: (text) => {
          const minor = parseAmount(text.trim(), currency);
          return minor ? `Approve ${displayMinor(minor, currency)}` : "Approve";
        },
      },
      run,
    },
    {
      key: "r",
      label: "Reject",
      variant: "danger",
      prompt: {
        title: `Reject ${amount} on order ${orderId}`,
        label: "Reason, which the customer will read",
        toCustomer: true,
        multiline: true,
        maxLength: 1000,
        submit: () => `Reject ${amount}`,
      },
      run: ({ text, sent, lookMs }) =>
        reporting(
          act("reject", {
            ...sent,
            refund_id: refund.id,
            version: refund.version,
            note: text,
            look_ms: lookMs,
          }),
          {
            text: `Rejected ${amount} on order ${orderId}.`,
            outcome: "rejected",
          },
        ),
    },
  ];
}

export function withdrawCommand({ id, version, amount }: CaseRefund, orderId: string): Command {
  return {
    key: "x",
    label: "Withdraw",
    run: ({ sent }) =>
      reporting(act("withdraw", { ...sent, refund_id: id, version }), {
        text: `Withdrew ${displayMoney(amount)} on order ${orderId}. No message was sent.`,
        outcome: "withdrawn",
      }),
  };
}
