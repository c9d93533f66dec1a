import { wasAsked } from "@/lib/db/once";
import type { Desk } from "@/lib/desk/desk";
import { type PayingProvider, PROVIDER_LABELS } from "@/lib/domain/payment-providers";
import { ok, type Result, refuse } from "@/lib/domain/result";
import {
  type Failure,
  keepsRecord,
  type ProviderEvent,
  type RecordedProvider,
} from "@/lib/providers/payouts";
import { noticeRefunds, syncPayment } from "./watch-record";

async function lookInto(
  desk: Desk,
  provider: RecordedProvider,
  event: ProviderEvent,
): Promise<Failure | null> {
  if (!event.providerReference) return syncPayment(desk, provider, event.paymentReferences);
  const found = await provider.findRefund(event.providerReference);
  if (found.kind === "answered") return noticeRefunds(desk, provider, [found.value]);
  return found.kind === "refused" || found.kind === "held" ? null : found;
}

/**
 * Takes a signed event as a hint to read the provider's record, so its order and its repeats do not
 * matter.
 */
export async function receiveEvent(
  desk: Desk,
  name: PayingProvider,
  body: Buffer,
  headers: Headers,
): Promise<Result<{ received: true }>> {
  const provider = desk.payouts[name];
  if (!keepsRecord(provider))
    return refuse(
      "malformed",
      "webhooks_off",
      `This desk has no ${PROVIDER_LABELS[name]} key, so it takes no events.`,
    );
  const event = provider.readEvent(body, headers, desk.clock.now());
  if (!event.ok) return event;
  const received = ok({ received: true } as const);
  if (!event.value.providerReference && event.value.paymentReferences.length === 0) return received;
  const key = { scope: `${name}_event`, requestId: event.value.id };
  if (await wasAsked(desk.db, key.scope, key.requestId)) return received;
  const failure = await lookInto(desk, provider, event.value);
  // Any answer but a success makes the provider send the event again.
  if (failure)
    return refuse(
      "unavailable",
      `${name}_unavailable`,
      `The event could not be checked. ${failure.message}`,
    );
  await desk.db.requestKey.createMany({
    data: [{ ...key, fingerprint: "", createdAt: desk.clock.now() }],
    skipDuplicates: true,
  });
  return received;
}
