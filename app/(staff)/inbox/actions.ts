"use server";

import type { Refund } from "@/lib/db/types";
import { startRefundInput } from "@/lib/domain/input/start-refund";
import { displayMinor, type Money, toMoney } from "@/lib/domain/money";
import { mapResult, type Result } from "@/lib/domain/result";
import { approvalInput, approveRefund } from "@/lib/refunds/approve-refund";
import { payByHand, payByHandInput } from "@/lib/refunds/failed-payouts/pay-by-hand";
import { retryInput, retryPayout } from "@/lib/refunds/failed-payouts/retry-payout";
import { markPaid, markPaidInput } from "@/lib/refunds/mark-paid";
import { finishChange, finishChangeInput } from "@/lib/refunds/order-changes/finish-change";
import { rejectionInput, rejectRefund } from "@/lib/refunds/reject-refund";
import { undoApproval, undoInput } from "@/lib/refunds/undo-approval";
import { askCustomer, questionInput } from "@/lib/support/cases/ask-customer";
import { decideEmail, emailDecisionInput } from "@/lib/support/cases/decide-email";
import { handleCase, handlingInput } from "@/lib/support/cases/handle-case";
import { recordReturn, returnInput } from "@/lib/support/cases/record-return";
import { settleCase, settlementInput } from "@/lib/support/cases/settle-case";
import { startRefund } from "@/lib/support/cases/start-refund";
import { staffAction } from "@/lib/web/actions";

async function brief(
  decided: Promise<Result<Refund>>,
): Promise<Result<Pick<Refund, "version" | "status"> & { amount: string; money: Money }>> {
  return mapResult(await decided, ({ version, status, amountMinor, currency }) => ({
    version,
    status,
    amount: displayMinor(amountMinor, currency),
    money: toMoney(amountMinor, currency),
  }));
}

export const approve = staffAction("support", approvalInput, (...call) =>
  brief(approveRefund(...call)),
);
export const reject = staffAction("support", rejectionInput, (...call) =>
  brief(rejectRefund(...call)),
);
export const undo = staffAction("support", undoInput, (...call) => brief(undoApproval(...call)));
export const pay = staffAction("support", markPaidInput, (...call) => brief(markPaid(...call)));
export const payInstead = staffAction("support", payByHandInput, (...call) =>
  brief(payByHand(...call)),
);
export const retry = staffAction("support", retryInput, (...call) => brief(retryPayout(...call)));
export const start = staffAction("support", startRefundInput, startRefund);
export const ask = staffAction("support", questionInput, askCustomer);
export const handle = staffAction("support", handlingInput, handleCase);
export const settle = staffAction("support", settlementInput, settleCase);
export const decideDraft = staffAction("support", emailDecisionInput, decideEmail);
export const goodsAreBack = staffAction("support", returnInput, recordReturn);
export const finish = staffAction("support", finishChangeInput, async (...call) =>
  mapResult(await finishChange(...call), () => null),
);
