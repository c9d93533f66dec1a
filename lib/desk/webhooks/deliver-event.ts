import { Webhook } from "standardwebhooks";
import type { WebhookDelivery } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { raiseAlert } from "@/lib/desk/outbox/alerts";
import { isRefusedChange } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import { signingSecret } from "@/lib/desk/signing-secrets";
import { HOUR_MS, later, MINUTE_MS, SECOND_MS, utcDay } from "@/lib/domain/clock";
import { count } from "@/lib/domain/words";
import { type Outcome, postEvent, TIMEOUT_MS } from "./post-event";

/** The wait after each failure: about three days in all. */
export const RETRY_WAITS_MS = [
  5 * SECOND_MS,
  MINUTE_MS,
  5 * MINUTE_MS,
  30 * MINUTE_MS,
  ...[2, 5, 10, 14, 20, 24].map((hours) => hours * HOUR_MS),
];

async function send(desk: Desk, { id, body }: WebhookDelivery): Promise<Outcome> {
  const { url, allow_private } = (await currentSettings(desk.db)).webhooks;
  if (!url) return { status: null, error: "No address is set." };
  const signer = new Webhook(await signingSecret(desk, "webhook"));
  const now = desk.clock.now();
  const headers = {
    "content-type": "application/json",
    "user-agent": "refund-desk",
    "webhook-id": id,
    "webhook-timestamp": String(Math.floor(now.getTime() / SECOND_MS)),
    "webhook-signature": signer.sign(id, now, body),
  };
  return postEvent(desk.clock, { url, allowPrivate: allow_private, headers, body });
}

/**
 * Makes one attempt, if one is due and no other process has taken it. One that a crash cuts short
 * falls due again.
 */
export async function deliverEvent(desk: Desk, id: string): Promise<void> {
  const startedAt = desk.clock.now();
  const [delivery] = await desk.db.webhookDelivery.updateManyAndReturn({
    where: { id, nextAttemptAt: { lte: startedAt } },
    data: {
      attempts: { increment: 1 },
      lastAttemptAt: startedAt,
      nextAttemptAt: later(startedAt, 4 * TIMEOUT_MS),
    },
  });
  if (!delivery) return;
  const { status, error } = await send(desk, delivery);
  const now = desk.clock.now();
  const retries = error && !isRefusedChange(delivery.type, status);
  const waitMs = retries ? RETRY_WAITS_MS[delivery.attempts - 1] : undefined;
  await desk.db.$transaction(async (tx) => {
    await tx.webhookDelivery.updateMany({
      where: { id, attempts: delivery.attempts },
      data: {
        lastStatus: status,
        lastError: error,
        deliveredAt: error ? null : now,
      },
    });
    // An event that was stopped during this attempt stays stopped.
    await tx.webhookDelivery.updateMany({
      where: { id, attempts: delivery.attempts, nextAttemptAt: { not: null } },
      data: { nextAttemptAt: waitMs ? later(now, waitMs) : null },
    });
    if (!error || waitMs) return;
    await raiseAlert(desk, tx, {
      key: `webhook_failed:${utcDay(now)}`,
      kind: "webhook_failed",
      text: `The shop's systems did not take a ${delivery.type} event in ${count(delivery.attempts, "attempt")}. ${error} An admin can send it again.`,
      href: "/settings/webhooks",
    });
  });
}
