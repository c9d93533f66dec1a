import type { Refund, Tx } from "@/lib/db/types";
import type { Item } from "@/lib/domain/assess";
import { amountHint, displayMinor, parseAmount } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { Deduction } from "@/lib/domain/returns";
import { deductionsOf } from "../refund-json";
import { deduct, deductionsByRule } from "./deductions";
import { planSplit, type Split } from "./split-refund";

export interface DecisionTerms {
  items?: Item[] | null;
  amount?: string | null;
  /** They take the place of the rule's. With none given, an `amount` is paid as it stands. */
  deductions?: Deduction[] | null;
}

export interface Priced {
  split: Split;
  /** Those that this decision adds. */
  added: Deduction[];
  /** For the refund's row. */
  changes: { amountMinor: bigint; deductions: Deduction[]; loweredFromMinor?: bigint };
}

function loweredAmount(refund: Refund, amount: string | null | undefined): Result<bigint> {
  const minor = amount ? parseAmount(amount, refund.currency) : refund.amountMinor;
  if (minor === null)
    return refuse("invalid", "invalid_amount", `amount: must be ${amountHint(refund.currency)}`);
  if (minor === 0n)
    return refuse(
      "invalid",
      "invalid_amount",
      "The amount must be above zero. To pay nothing, reject the refund.",
    );
  if (minor <= refund.amountMinor) return ok(minor);
  return refuse(
    "invalid",
    "amount_too_high",
    `An amount can be lowered, never raised: this refund is for ${displayMinor(refund.amountMinor, refund.currency)}.`,
  );
}

/** What a waiting refund comes to on a decider's terms. Writes nothing. */
export async function priceRefund(
  tx: Tx,
  order: Order,
  refund: Refund,
  terms: DecisionTerms,
): Promise<Result<Priced>> {
  const split = await planSplit(tx, order, refund, terms.items);
  if (!split.ok) return split;
  const { part } = split.value;
  const lowered = loweredAmount(part, terms.amount);
  if (!lowered.ok) return lowered;
  const given = terms.deductions ?? (terms.amount ? [] : await deductionsByRule(tx, order, part));
  const left = deduct(lowered.value, part.currency, given);
  if (!left.ok) return left;
  const { amountMinor, deductions: added } = left.value;
  const changes = {
    amountMinor,
    deductions: [...deductionsOf(part), ...added],
    ...(amountMinor < part.amountMinor && {
      loweredFromMinor: part.loweredFromMinor ?? part.amountMinor,
    }),
  };
  return ok({ split: split.value, added, changes });
}
