import type { ChangeStatus, OrderChange } from "@/lib/db/types";

type Described = Pick<OrderChange, "kind" | "status" | "orderId" | "toStartsAt" | "eventId">;

/** A time on the shop's clock, with the zone's name. */
export function shopTime(time: Date | null, timeZone: string): string {
  if (!time) return "no set time";
  const written = time.toLocaleString("en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
    timeZone,
  });
  return timeZone === "UTC" ? `${written} UTC` : `${written} (${timeZone})`;
}

function changeName({ kind, orderId, toStartsAt }: Described, timeZone: string): string {
  return kind === "cancel"
    ? `cancellation of order ${orderId}`
    : `move of booking ${orderId} to ${shopTime(toStartsAt, timeZone)}`;
}

/** One sentence from the row, which promises no more than its status does. */
export function changeSentence(change: Described, timeZone: string): string {
  const { kind, status, orderId, toStartsAt, eventId } = change;
  const subject = kind === "cancel" ? `Order ${orderId}` : `Booking ${orderId}`;
  const changed = kind === "cancel" ? "cancelled" : `moved to ${shopTime(toStartsAt, timeZone)}`;
  const name = changeName(change, timeZone);
  const waits = eventId ? "waits for the shop to confirm it" : "waits for our staff";
  const sentences: Record<ChangeStatus, string> = {
    preview: `${subject} can be ${changed}.`,
    requested: `The ${name} is requested, and ${waits}.`,
    done: `${subject} is ${changed}.`,
    restoring: `You have taken back the ${name}. Your request to restore it ${waits}.`,
    restored: `The ${name} was taken back. ${subject} is restored.`,
    dropped: `The ${name} was not made.`,
  };
  return sentences[status];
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
