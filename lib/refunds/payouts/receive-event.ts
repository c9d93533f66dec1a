import type { Desk } from "@/lib/desk/desk";
import { ok, type Result, refuse } from "@/lib/domain/result";
import type { Failure, ProviderEvent, RecordedProvider } from "@/lib/providers/payouts";
import { noticeRefunds, syncPayment } from "./watch-record";

async function lookInto(
  desk: Desk,
  stripe: RecordedProvider,
  event: ProviderEvent,
): Promise<Failure | null> {
  if (!event.providerReference) return syncPayment(desk, stripe, event.paymentReferences);
  const found = await stripe.findRefund(event.providerReference);
  if (found.kind === "answered") return noticeRefunds(desk, stripe, [found.value]);
  return found.kind === "refused" ? null : found;
}

/**
 * Takes a signed event as a hint to read Stripe's record, so its order and its repeats do not
 * matter.
 */
export async function receiveStripeEvent(
  desk: Desk,
  body: Buffer,
  signature: string,
): Promise<Result<{ received: true }>> {
  const { stripe } = desk.payouts;
  if (!stripe)
    return refuse(
      "malformed",
      "webhooks_off",
      "This desk has no Stripe key, so it takes no events.",
    );
  const event = stripe.readEvent(body, signature, desk.clock.now());
  if (!event.ok) return event;
  const received = ok({ received: true } as const);
  if (!event.value.providerReference && event.value.paymentReferences.length === 0) return received;
  const key = { scope: "stripe_event", requestId: event.value.id };
  if (await desk.db.requestKey.findUnique({ where: { scope_requestId: key } })) return received;
  const failure = await lookInto(desk, stripe, event.value);
  // Any answer but a success makes Stripe send the event again.
  if (failure)
    return refuse(
      "unavailable",
      "stripe_unavailable",
      `The event could not be checked. ${failure.message}`,
    );
  await desk.db.requestKey.createMany({
    data: [{ ...key, fingerprint: "", createdAt: desk.clock.now() }],
    skipDuplicates: true,
  });
  return received;
}
