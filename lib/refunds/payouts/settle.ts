import type { Refund, Tx } from "@/lib/db/types";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { DESK } from "@/lib/domain/actor";
import { HOUR_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { min } from "@/lib/domain/decimal";
import { displayMinor } from "@/lib/domain/money";
import { must } from "@/lib/domain/result";
import { span } from "@/lib/domain/words";
import type { ProviderRefund } from "@/lib/providers/payouts";
import { dropFromSheetTotal } from "../failed-payouts/sheet-total";
import { lockRefund } from "../lock-refund";
import { moveRefund } from "../move-refund";
import { reviseOrder } from "../revise-order";
import { pollMs } from "./breaker";
import { splitOffFailedPart } from "./failed-part";
import { DONE, type Rest } from "./lease";
import { lookAgain, type Turn } from "./turn";

const ALERT_UNKNOWN_AFTER_MS = 10 * MINUTE_MS;
/** After the key's life, and so after the last call that could have acted. */
const GIVE_UP_AFTER_MS = 25 * HOUR_MS;
const POLLS_BETWEEN_LOOKS_AT_HOLD = 30;

export const STATUS_OF = { pending: "paying", succeeded: "paid", failed: "failed" } as const;

function alertStaff({ desk, refund }: Turn, tx: Tx, kind: string, what: string): Promise<void> {
  return raiseAlert(desk, tx, {
    key: `${kind}:${refund.id}`,
    kind,
    text: `The refund of ${displayMinor(refund.amountMinor, refund.currency)} on order ${refund.orderId} ${what}`,
    href: "/payouts",
  });
}

/**
 * Releases the hold. Only for a refund that is known not to be paid. Nothing is paid again unless
 * someone asks and staff approve.
 */
export async function fail(
  turn: Turn,
  tx: Tx,
  why: string,
  providerReference?: string,
): Promise<Rest> {
  const { desk, refund, settings } = turn;
  const changes = { statusDetail: why, providerReference };
  if (providerReference) await dropFromSheetTotal(tx, refund);
  await moveRefund(desk, tx, refund, {
    to: "failed",
    actor: DESK,
    settings,
    changes,
    detail: { why },
  });
  await reviseOrder(desk, tx, must(await lockRefund(tx, refund.id)).order);
  await alertStaff(
    turn,
    tx,
    "payout_failed",
    `${refund.status === "paid" ? "failed after it was reported as paid" : "was not paid"}. ${why}`,
  );
  return DONE;
}

/** Keeps the refund as it is, with its amount held, until a person has removed the cause. */
export async function hold(turn: Turn, tx: Tx, why: string): Promise<Rest> {
  const { desk, settings } = turn;
  await alertStaff(turn, tx, "payout_held", `is held. ${why}`);
  return {
    dueAt: later(desk.clock.now(), POLLS_BETWEEN_LOOKS_AT_HOLD * pollMs(settings)),
    settingsVersion: settings.version,
    note: why,
  };
}

function detailOf({ provider }: Turn, { status, reason }: ProviderRefund): string | null {
  const because = reason ? ` (${reason.replaceAll("_", " ")})` : "";
  return status === "succeeded" ? null : `${provider.label} reports it as ${status}${because}.`;
}

async function followInPart(turn: Turn, tx: Tx, theirs: ProviderRefund): Promise<Rest> {
  const { paid, owed } = await splitOffFailedPart(turn, tx, theirs);
  await follow({ ...turn, refund: paid }, tx, theirs);
  const why = `${turn.provider.label} paid ${displayMinor(paid.amountMinor, paid.currency)} of the refund, and reports this part as failed.`;
  return fail({ ...turn, refund: owed }, tx, why);
}

/** Makes the refund say what the provider's record of it says. */
export async function follow(turn: Turn, tx: Tx, theirs: ProviderRefund): Promise<Rest> {
  if (theirs.failedInPart && theirs.amountMinor < turn.refund.amountMinor)
    return followInPart(turn, tx, theirs);
  const { desk, refund, settings } = turn;
  const to = STATUS_OF[theirs.status];
  const statusDetail = detailOf(turn, theirs);
  if (to === "failed") return fail(turn, tx, statusDetail ?? "", theirs.id);
  const changes: Partial<Pick<Refund, "amountMinor">> = {};
  if (!refund.providerReference && theirs.amountMinor !== refund.amountMinor) {
    // As after a restore, when the payout followed an approval that the backup does not hold.
    changes.amountMinor = min(theirs.amountMinor, refund.amountMinor);
    await alertStaff(
      turn,
      tx,
      "payout_differs",
      `is in ${turn.provider.label}'s record as ${displayMinor(theirs.amountMinor, refund.currency)}.`,
    );
  }
  if (
    to !== refund.status ||
    refund.providerReference !== theirs.id ||
    refund.statusDetail !== statusDetail
  ) {
    await moveRefund(desk, tx, refund, {
      to,
      actor: DESK,
      settings,
      changes: { ...changes, statusDetail, providerReference: theirs.id },
      detail: { reference: theirs.id },
    });
  }
  return to === "paid" ? DONE : lookAgain(turn);
}

export function sinceFirstSendMs({ desk, payout }: Turn): number {
  return payout.firstSentAt ? desk.clock.now().getTime() - payout.firstSentAt.getTime() : 0;
}

/**
 * A call that got no trustworthy answer may still have moved the money, so the key and the hold
 * both stay.
 */
export async function markUnknown(turn: Turn, tx: Tx, why: string): Promise<Rest> {
  const { desk, refund, settings } = turn;
  const { label } = turn.provider;
  if (refund.status !== "unknown") {
    const changes = {
      statusDetail: `${label} has not confirmed it. The amount stays held while the desk checks ${label}'s record.`,
    };
    await moveRefund(desk, tx, refund, {
      to: "unknown",
      actor: DESK,
      settings,
      changes,
      detail: { why },
    });
  }
  if (sinceFirstSendMs(turn) >= ALERT_UNKNOWN_AFTER_MS)
    await alertStaff(
      turn,
      tx,
      "payout_unknown",
      `is still not confirmed by ${label}. Do not pay it another way: the desk keeps checking.`,
    );
  return lookAgain(turn, why);
}

/**
 * For a payout that is not in the provider's record, and may not be sent. It fails once no earlier
 * call can still act.
 */
export function giveUp(turn: Turn, tx: Tx, why: string): Promise<Rest> {
  if (turn.payout.unansweredSends === 0) return fail(turn, tx, why);
  const { label, keyLifeMs } = turn.provider;
  if (sinceFirstSendMs(turn) < keyLifeMs + GIVE_UP_AFTER_MS) return markUnknown(turn, tx, why);
  return fail(
    turn,
    tx,
    `${label}'s record still holds no such refund, ${span(sinceFirstSendMs(turn))} after it was sent.`,
  );
}
