import type { OrderChange } from "@/lib/db/types";
import { type Refusal, refuse } from "@/lib/domain/result";
import { ENGLISH, type Saying, saying, speak, timeSaid, verbatim } from "@/lib/domain/saying";

type Described = Pick<OrderChange, "kind" | "status" | "orderId" | "toStartsAt" | "eventId"> &
  Partial<Pick<OrderChange, "sendAt" | "sentAt">>;

/** For staff and the model, with times on the shop's clock. */
function inShopTime(says: Saying, timeZone: string): string {
  return speak(says, { ...ENGLISH, timeZone });
}

function shopTime(time: Date | null, timeZone: string): string {
  return inShopTime(verbatim(timeSaid(time)), timeZone);
}

function waitSaid({ eventId, sendAt, sentAt }: Described): Saying {
  if (sendAt && !sentAt) return saying("change.waits_to_be_sent", { time: timeSaid(sendAt) });
  return saying(eventId || sendAt ? "change.waits_for_shop" : "change.waits_for_staff");
}

/** One sentence from the row, which promises no more than its status does. */
export function changeSaid(change: Described): Saying {
  const { kind, status, orderId, toStartsAt } = change;
  const waits = waitSaid(change);
  return saying(`change.${kind}.${status}`, { order: orderId, time: timeSaid(toStartsAt), waits });
}

export function changeSentence(change: Described, timeZone: string): string {
  return inShopTime(changeSaid(change), timeZone);
}

/** A refusal whose English names its times on the shop's clock. */
export function changeRefused(code: string, says: Saying[], timeZone: string): Refusal {
  return { ...refuse("conflict", code, speak(says, { ...ENGLISH, timeZone })), says };
}

/** What staff have to do in the shop's system. */
export function taskSummary(change: OrderChange, timeZone: string): string {
  const { kind, status, orderId, fromStartsAt, toStartsAt } = change;
  if (status === "restoring")
    return kind === "cancel"
      ? `Restore order ${orderId}: undo its cancellation`
      : `Restore booking ${orderId}: move it back to ${shopTime(fromStartsAt, timeZone)}`;
  return kind === "cancel"
    ? `Cancel order ${orderId}`
    : `Move booking ${orderId} to ${shopTime(toStartsAt, timeZone)}`;
}
