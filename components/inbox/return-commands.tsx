import { hasRole, type StaffActor } from "@/lib/domain/actor";
import type { CommandInput } from "@/lib/support/cases/door";
import type { CaseDetail } from "@/lib/views/inbox/case-detail";
import type { CaseRefund } from "@/lib/views/inbox/case-refund";
import type { CaseReturn } from "@/lib/views/inbox/case-return";
import { ENDING_WORDS } from "./case-words";
import { act, type Command, present, reporting } from "./command";
import { DecidePartDialog } from "./decide-part-dialog";
import { ReceiveDialog } from "./receive-dialog";
import { approving } from "./refund-commands";

const UNDO_OFFER_MS = 10_000;

function undoReceiptCommand({ id, number }: CaseReturn, receiptId: string): Command {
  return {
    key: "u",
    label: "Undo last receipt",
    run: ({ sent }) =>
      reporting(act("undoReceipt", { ...sent, return_id: id, receipt_id: receiptId }), {
        text: `Undone: that receipt is off return ${number}.`,
      }),
  };
}

function receiveCommand(parcel: CaseReturn): Command {
  return {
    key: "g",
    label: "Receive goods",
    variant: "plain",
    dialog: (asking) => <ReceiveDialog parcel={parcel} {...asking} />,
    run: ({ sent, fields }) =>
      reporting(
        act("receive", { ...sent, ...fields, return_id: parcel.id } as CommandInput<"receive">),
        ({ receipt_ids }) => ({
          text: `Recorded on return ${parcel.number}.`,
          followUps: [{ ...undoReceiptCommand(parcel, receipt_ids.at(-1) ?? ""), label: "Undo" }],
          followUpMs: UNDO_OFFER_MS,
        }),
      ),
  };
}

function partCommand(refund: CaseRefund, orderId: string): Command {
  return {
    key: "f",
    label: "Part or deductions",
    dialog: (asking) => <DecidePartDialog refund={refund} orderId={orderId} {...asking} />,
    run: approving(refund, orderId),
  };
}

function settleCommand(refund: CaseRefund, orderId: string): Command {
  const { id: refund_id, version, wish } = refund;
  return {
    key: "y",
    label: wish ? `Settle as ${ENDING_WORDS[wish]}` : "Replace or credit",
    variant: wish ? "primary" : undefined,
    dialog: (asking) => <DecidePartDialog settles refund={refund} orderId={orderId} {...asking} />,
    run({ sent, fields, lookMs }) {
      const input = { ...sent, ...fields, refund_id, version, look_ms: lookMs };
      return reporting(act("settleAs", input as CommandInput<"settleAs">), ({ settled_as }) => ({
        text: `Settled as ${ENDING_WORDS[settled_as ?? "replacement"]} on order ${orderId}.`,
        outcome: "settled",
      }));
    },
  };
}

/** For an open case. Receiving decides nothing, so a hold does not stop it. */
export function returnCommands(detail: CaseDetail, me: StaffActor): Command[] {
  const { parcel, refund, order, kind, hold } = detail;
  const decides = kind === "refund" && refund && order && refund.reason !== "overpayment";
  const blocked = hold !== null && !hasRole(me, "manager");
  const decisions = decides ? [partCommand(refund, order.id), settleCommand(refund, order.id)] : [];
  const lastReceipt = parcel?.receipt_ids.at(-1);
  return present(
    parcel && parcel.awaited.length > 0 && receiveCommand(parcel),
    ...decisions.map((command) => ({ ...command, blocked })),
    parcel && lastReceipt !== undefined && undoReceiptCommand(parcel, lastReceipt),
  );
}
