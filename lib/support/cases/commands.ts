import { z } from "zod";
import type { Case, Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Role, StaffActor } from "@/lib/domain/actor";
import { freeText, id } from "@/lib/domain/input/fields";
import { receiptInput } from "@/lib/domain/input/returns";
import { startRefundInput } from "@/lib/domain/input/start-refund";
import { MAX_MESSAGE_LENGTH } from "@/lib/domain/message-limit";
import { withoutBlanks } from "@/lib/domain/reply-blanks";
import { mapResult, ok, type Result } from "@/lib/domain/result";
import { approvalInput, approveRefund } from "@/lib/refunds/approve-refund";
import { decisionInput, decisionNote } from "@/lib/refunds/decision";
import { payByHand, payByHandInput } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { retryInput, retryPayout } from "@/lib/refunds/failed-payouts/retry-payout";
import { markPaid, markPaidInput } from "@/lib/refunds/mark-paid";
import { finishChange, finishChangeInput } from "@/lib/refunds/order-changes/finish-change";
import { type RefundJson, readRefundJson } from "@/lib/refunds/refund-json";
import { rejectionInput, rejectRefund } from "@/lib/refunds/reject-refund";
import { receiveGoods } from "@/lib/refunds/returns/receive";
import { settleInput, settleRefund } from "@/lib/refunds/returns/settle-refund";
import { undoReceipt, undoReceiptInput } from "@/lib/refunds/returns/undo-receipt";
import { undoApproval, undoInput } from "@/lib/refunds/undo-approval";
import { withdrawOwn } from "@/lib/refunds/withdraw-own";
import { handBack, handBackInput } from "../conversations/hand-back";
import { replyInChat, replyInput } from "../conversations/reply";
import { takeOver, takeOverInput } from "../conversations/take-over";
import { type AtCase, answerCase, closeWithWords, noteOnCase } from "./answer-case";
import { concludeCase, conclusionInput } from "./conclude-case";
import { decideEmail, emailDecisionInput } from "./decide-email";
import { handleCase, handlingInput } from "./handle-case";
import { escalate, liftHold } from "./holds";
import { linkSender } from "./link-sender";
import { NO_SUCH_CASE } from "./lock-case";
import { startRefund } from "./start-refund";

/** Some commands can come from a page that shows no case. */
export type AtDoor = Omit<AtCase, "found"> & { found: Case | null };

export interface Command<Schema extends z.ZodObject = z.ZodObject, Answer = unknown> {
  input: Schema;
  /** Who may, if not all staff. */
  role?: Role;
  /** It decides or pays, so a hold leaves it to managers. */
  decides?: boolean;
  /** It needs the case to be open. The others are about rows that say for themselves. */
  whileOpen?: boolean;
  /** Once it has committed, the model may no longer speak in the conversation. */
  silences?: boolean;
  /** The answer is stored for a repeat, so it is plain JSON. */
  run(at: AtDoor, input: z.output<Schema>): Promise<Result<Answer>>;
}

function command<Schema extends z.ZodObject, Answer>(
  declared: Command<Schema, Answer>,
): Command<Schema, Answer> {
  return declared;
}

type Verb<Input, Answer> = (desk: Desk, staff: StaffActor, input: Input) => Promise<Result<Answer>>;

function calling<Input, Answer>(
  verb: Verb<Input, Answer>,
): (at: AtDoor, input: Input) => Promise<Result<Answer>> {
  return ({ desk, staff }, input) => verb(desk, staff, input);
}

function onCase<Input, Answer>(
  work: (at: AtCase, input: Input) => Promise<Result<Answer>>,
): (at: AtDoor, input: Input) => Promise<Result<Answer>> {
  return async ({ found, ...at }, input) => (found ? work({ ...at, found }, input) : NO_SUCH_CASE);
}

function onRefund<Schema extends z.ZodObject>(
  input: Schema,
  verb: Verb<z.output<Schema>, Refund>,
): Command<Schema, RefundJson> {
  return {
    input,
    decides: true,
    async run({ desk, tx, staff }, given) {
      const decided = await verb(desk, staff, given);
      if (!decided.ok) return decided;
      return ok(await readRefundJson(tx, decided.value));
    },
  };
}

const aCase = z.object({ case_id: id });
const words = aCase.extend({ text: withoutBlanks(freeText(MAX_MESSAGE_LENGTH)) });

function answering(
  next: "stay" | "wait" | "close",
): Command<typeof words, { mailed: boolean }>["run"] {
  return onCase((at, { text }) => answerCase(at, { text, next }));
}

/** All that staff can do to a case. Each passes `runCommand`, and is tested by being listed. */
export const COMMANDS = {
  approve: onRefund(approvalInput, approveRefund),
  reject: onRefund(rejectionInput, rejectRefund),
  withdraw: onRefund(decisionInput, withdrawOwn),
  undo: onRefund(undoInput, undoApproval),
  markPaid: onRefund(markPaidInput, markPaid),
  payByHand: onRefund(payByHandInput, payByHand),
  retry: onRefund(retryInput, retryPayout),
  start: command({
    input: startRefundInput,
    decides: true,
    whileOpen: true,
    run: calling(startRefund),
  }),
  conclude: command({
    input: conclusionInput,
    decides: true,
    whileOpen: true,
    run: calling(concludeCase),
  }),
  decideEmail: command({
    input: emailDecisionInput,
    decides: true,
    whileOpen: true,
    run: calling(decideEmail),
  }),
  finishChange: command({
    input: finishChangeInput,
    decides: true,
    whileOpen: true,
    run: async ({ desk, staff }, input) =>
      mapResult(await finishChange(desk, staff, input), () => null),
  }),
  link: command({
    input: aCase.extend({ order_id: id }),
    whileOpen: true,
    run: onCase(linkSender),
  }),
  settleAs: onRefund(settleInput, settleRefund),
  receive: command({ input: receiptInput, run: calling(receiveGoods) }),
  undoReceipt: command({ input: undoReceiptInput, run: calling(undoReceipt) }),
  handle: command({ input: handlingInput, whileOpen: true, run: calling(handleCase) }),
  escalate: command({
    input: aCase.extend({ note: decisionNote }),
    run: onCase(({ desk, tx, staff, found }, { note }) => escalate(desk, tx, staff, found, note)),
  }),
  lift: command({
    input: aCase,
    role: "manager",
    run: onCase(({ desk, tx, staff, found }) => liftHold(desk, tx, staff, found)),
  }),
  note: command({
    input: aCase.extend({ text: freeText(MAX_MESSAGE_LENGTH) }),
    run: onCase((at, { text }) => noteOnCase(at, text)),
  }),
  write: command({ input: words, run: answering("stay") }),
  ask: command({ input: words, whileOpen: true, silences: true, run: answering("wait") }),
  replyAndClose: command({ input: words, decides: true, whileOpen: true, run: answering("close") }),
  close: command({ input: aCase, decides: true, whileOpen: true, run: onCase(closeWithWords) }),
  takeOver: command({
    input: takeOverInput,
    silences: true,
    run: ({ desk, tx, staff }, { conversation_id }) => takeOver(desk, tx, staff, conversation_id),
  }),
  replyInChat: command({
    input: replyInput,
    silences: true,
    run: ({ desk, tx, staff }, reply) => replyInChat(desk, tx, staff, reply),
  }),
  handBack: command({ input: handBackInput, decides: true, run: calling(handBack) }),
};

export type CommandName = keyof typeof COMMANDS;
