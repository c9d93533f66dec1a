import type { ChangeStatus, OrderChange } from "@/lib/db/types";

const TIME = new Intl.DateTimeFormat("en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
  timeZone: "UTC",
});

export function utcTime(time: Date | null): string {
  return time ? `${TIME.format(time)} UTC` : "no set time";
}

/** One sentence from the row, which promises no more than its status does. */
export function changeSentence({
  kind,
  status,
  orderId,
  toStartsAt,
}: Pick<OrderChange, "kind" | "status" | "orderId" | "toStartsAt">): string {
  const subject = kind === "cancel" ? `Order ${orderId}` : `Booking ${orderId}`;
  const changed = kind === "cancel" ? "cancelled" : `moved to ${utcTime(toStartsAt)}`;
  const noun =
    kind === "cancel"
      ? `The cancellation of order ${orderId}`
      : `The move of booking ${orderId} to ${utcTime(toStartsAt)}`;
  const sentences: Record<ChangeStatus, string> = {
    preview: `${subject} can be ${changed}.`,
    requested: `${noun} is requested, and waits for our staff.`,
    done: `${subject} is ${changed}.`,
    restored: `${noun} was taken back.`,
    dropped: `${noun} was not made.`,
  };
  return sentences[status];
}
