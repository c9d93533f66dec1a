import { z } from "zod";
import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import type { StaffActor } from "@/lib/domain/actor";
import { freeText, text } from "@/lib/domain/input/fields";
import { deductionsInput, someItems } from "@/lib/domain/input/returns";
import type { Order } from "@/lib/domain/order";
import { must, ok, type Refusal, type Result, refuse } from "@/lib/domain/result";
import { SETTLEMENTS, type Settlement, settlementWords } from "@/lib/domain/returns";
import { saying } from "@/lib/domain/saying";
import { tell } from "@/lib/threads/tell";
import {
  approvedBefore,
  needsTwoApprovers,
  overRoleLimit,
  whyFirstLapsed,
} from "../approve-refund";
import { decisionInput, lockPending } from "../decision";
import { lockRefund } from "../lock-refund";
import { moveRefund } from "../move-refund";
import { reviseOrder } from "../revise-order";
import { sumSaid } from "./deductions";
import { endingSaid } from "./endings";
import { priceRefund } from "./price";
import { storeSplit } from "./split-refund";

export const settleInput = decisionInput.extend({
  as: z.enum(SETTLEMENTS),
  reference: text(200).nullish(),
  consent: freeText(500)
    .nullish()
    .describe("How the customer agreed, where they have not done so in the chat."),
  items: someItems.nullish(),
  deductions: deductionsInput.nullish().describe("For store credit."),
});

/** Credit always does. After a withdrawal the law owes money, so anything else does too. */
export function needsConsent(refund: Refund, as: Settlement): boolean {
  const isOwedByLaw = refund.repayBy !== null;
  return (as === "store_credit" || isOwedByLaw) && !(refund.wish === as && refund.consentAt);
}

/** Credit is as good as money, so the limits on approvals hold for it. */
async function overLimits(
  tx: Tx,
  staff: StaffActor,
  settings: Settings,
  { order, refund }: { order: Order; refund: Refund },
  creditMinor: bigint,
): Promise<Refusal | null> {
  const totalMinor = creditMinor + (await approvedBefore(tx, order, refund));
  const overLimit = overRoleLimit(staff, settings, totalMinor, refund.currency);
  if (overLimit || !needsTwoApprovers(settings, totalMinor, refund.currency)) return overLimit;
  const hasOther = refund.firstApproverId !== null && refund.firstApproverId !== staff.id;
  if (hasOther && !(await whyFirstLapsed(tx, settings, order, refund))) return null;
  return refuse(
    "forbidden",
    "needs_second_approver",
    "Credit of this size needs two people: a colleague approves the refund first, then you settle it.",
  );
}

/** Records that the replacement, exchange or credit has been made, and only then says so. */
export async function finishSettlement(
  desk: Desk,
  tx: Tx,
  { id }: Refund,
  reference: string | null,
): Promise<Refund> {
  const refund = await tx.refund.update({
    where: { id },
    data: { settledAt: desk.clock.now(), settlementReference: reference },
  });
  await tell(desk, tx, await currentSettings(tx), {
    customerId: refund.customerId,
    conversationId: refund.conversationId,
    says: [...endingSaid(refund), ...(refund.settledAs === "store_credit" ? sumSaid(refund) : [])],
    mail: { key: `settled:${id}`, subject: saying("settled.subject", { order: refund.orderId }) },
  });
  return refund;
}

/** Ends a request with something other than money. Its units stay used, and nothing is booked. */
export function settleRefund(
  desk: Desk,
  staff: StaffActor,
  input: z.infer<typeof settleInput>,
): Promise<Result<Refund>> {
  const { as, reference = null, consent, items } = input;
  const isCredit = as === "store_credit";
  return desk.db.$transaction(async (tx) => {
    const locked = await lockPending(tx, input);
    if (!locked.ok) return locked;
    const { refund: whole, order } = locked.value;
    if (whole.reason === "overpayment")
      return refuse("conflict", "money_only", "An overpayment can only be paid back.");
    if (!isCredit && input.deductions?.length)
      return refuse("invalid", "invalid_input", "deductions: are only for store credit");
    if (!consent && needsConsent(whole, as))
      return refuse(
        "conflict",
        "needs_consent",
        `The customer has not agreed to ${settlementWords(as)} in place of their money. Ask them, then record how they agreed as the consent.`,
      );
    const deductions = isCredit ? input.deductions : [];
    const priced = await priceRefund(tx, order, whole, { items, deductions });
    if (!priced.ok) return priced;
    const { split, changes } = priced.value;
    const settings = await currentSettings(tx);
    const refusal =
      isCredit && (await overLimits(tx, staff, settings, locked.value, changes.amountMinor));
    if (refusal) return refusal;

    const now = desk.clock.now();
    const [part] = await storeSplit(desk, tx, split, { order, actor: staff, settings });
    if (!isCredit)
      await tx.claim.updateMany({ where: { refundId: part.id }, data: { swapped: true } });
    const settled = await moveRefund(desk, tx, part, {
      to: "withdrawn",
      verb: "settled",
      actor: staff,
      settings,
      detail: { as, ...(reference && { reference }), ...(consent && { consent }) },
      changes: {
        ...changes,
        ...{ settledAs: as, settlementReference: reference },
        ...{ decidedById: staff.id, decidedAt: now, lookMs: input.look_ms },
        consentAt: consent ? now : part.wish === as ? part.consentAt : null,
        statusDetail: `Settled as ${settlementWords(as)}.`,
      },
    });
    // With a reference, staff have issued it themselves.
    const isForShop = isCredit && !reference && desk.shop && order.shopReference;
    if (isForShop) await tx.storeCredit.create({ data: { refundId: settled.id, dueAt: now } });
    const refund = isForShop ? settled : await finishSettlement(desk, tx, settled, reference);
    // Last, as credit that is issued may be a refund that the shop's records already show.
    await reviseOrder(desk, tx, must(await lockRefund(tx, settled.id)).order);
    return ok(refund);
  });
}
