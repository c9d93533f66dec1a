import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import { publishEvent, shopIsConnected } from "@/lib/desk/outbox/webhooks";
import { currentSettings } from "@/lib/desk/settings/read";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result, refuse } from "@/lib/domain/result";

const NO_ADDRESS = refuse("conflict", "no_webhook_address", "Save an address first.");

export function sendTestEvent(desk: Desk): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    if (!shopIsConnected(await currentSettings(tx))) return NO_ADDRESS;
    await publishEvent(desk, tx, {
      type: "desk.test",
      data: { message: "A test from Refund Desk. Nothing has changed." },
    });
    return ok(null);
  });
}

/** Under the same id, so a shop that already took the event can tell. */
export function resendEvent(desk: Desk, staff: StaffActor, id: string): Promise<Result<null>> {
  return desk.db.$transaction(async (tx) => {
    if (!shopIsConnected(await currentSettings(tx))) return NO_ADDRESS;
    const at = desk.clock.now();
    const { count } = await tx.webhookDelivery.updateMany({
      where: { id },
      data: { nextAttemptAt: at, deliveredAt: null },
    });
    if (count === 0) return refuse("not_found", "event_not_found", "That event is no longer kept.");
    await audit(tx, { at, actor: staff, action: "webhook.resent", subjectId: id });
    await desk.queue.enqueue(tx, "webhook", id);
    return ok(null);
  });
}
