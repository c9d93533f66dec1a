import type { Tx } from "@/lib/db/types";
import { REMOVED } from "./remove-transcripts";

/** How a refund's facts open when they quote an order's incident. */
export const INCIDENT_FACT = "Incident on record";

interface Erased {
  id: string;
  address: string;
  /** The address that the customer's row has now. */
  standIn: string;
}

/** Only a whole address is replaced, as one customer's can be the tail of another's. */
function withoutCustomer(json: string, { address, standIn }: Erased): string {
  const replaced = json.replace(
    /[^\s@<>(),;:"\\[\]]+@[^\s@<>(),;:"\\[\]]*[^\s@<>(),;:"\\[\].]/g,
    (found) => (found === address ? standIn : found),
  );
  if (replaced === json) return json;
  return JSON.stringify(JSON.parse(replaced), (_key, value) => {
    if (value?.provider === "manual" && value.provider_reference)
      return { ...value, provider_reference: REMOVED };
    return typeof value === "string" && value.startsWith(INCIDENT_FACT) ? REMOVED : value;
  });
}

/**
 * The places that hold a customer only as text: mail, events for the shop, stored answers and
 * import reports.
 */
export async function eraseCopies(tx: Tx, erased: Erased): Promise<void> {
  const { id, address } = erased;
  await tx.mail.deleteMany({ where: { to: address } });
  // A list or a bounce, which is nobody's, can quote them.
  await tx.$executeRaw`
    DELETE FROM "ReceivedMail" WHERE "customerId" = ${id} OR "from" = ${address}
      OR ("conversationId" IS NULL AND strpos(lower(subject || ' ' || text), ${address}) > 0)`;
  const events = await tx.$queryRaw<
    { id: string; body: string }[]
  >`SELECT id, body FROM "WebhookDelivery" WHERE strpos(body, ${address}) > 0`;
  for (const event of events)
    await tx.webhookDelivery.update({
      where: { id: event.id },
      data: { body: withoutCustomer(event.body, erased) },
    });
  // The keys stay, or a repeated request would be carried out again.
  const keys = await tx.$queryRaw<{ scope: string; requestId: string; answer: string }[]>`
    SELECT scope, "requestId", answer FROM "RequestKey" WHERE strpos(answer, ${address}) > 0`;
  for (const { answer, ...key } of keys)
    await tx.requestKey.update({
      where: { scope_requestId: key },
      data: { answer: withoutCustomer(answer, erased) },
    });
  await tx.$executeRaw`
    UPDATE "ShopSkip" SET why = ${REMOVED} WHERE strpos(lower(why), ${address}) > 0`;
  await tx.$executeRaw`
    UPDATE "SkippedRow" SET message = ${REMOVED}
    WHERE strpos(lower(message), ${address}) > 0
      OR "orderId" IN (SELECT id FROM "Order" WHERE "customerId" = ${id})`;
}
