import { createHmac } from "node:crypto";
import { audit } from "@/lib/db/audit";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { ok, type Result } from "@/lib/domain/result";

/** In the form that Standard Webhooks libraries take. */
export async function webhookSecret(desk: Desk): Promise<string> {
  const latest = await desk.db.webhookRotation.findFirst({ orderBy: { generation: "desc" } });
  return `whsec_${createHmac("sha256", desk.secret)
    .update(`webhook ${latest?.generation ?? 0}`)
    .digest("base64")}`;
}

/**
 * Each attempt is signed afresh, so an event that the shop refuses meanwhile arrives once it has
 * the new secret.
 */
export async function replaceWebhookSecret(desk: Desk, staff: StaffActor): Promise<Result<string>> {
  const at = desk.clock.now();
  await desk.db.$transaction(async (tx) => {
    await audit(tx, { at, actor: staff, action: "webhook.secret_replaced", subjectId: "webhooks" });
    await tx.webhookRotation.create({ data: { createdAt: at } });
  });
  return ok(await webhookSecret(desk));
}
