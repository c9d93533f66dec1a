import { z } from "zod";
import { customersAt, spellingsOf } from "@/lib/access/customer-address";
import { dropLinks } from "@/lib/access/links";
import { audit } from "@/lib/db/audit";
import { inLane } from "@/lib/db/lanes";
import type { Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { MINUTE_MS } from "@/lib/domain/clock";
import { BEYOND_ERASURE, NOT_YET_REWRITTEN, ON_THE_SERVER } from "@/lib/domain/erasure";
import { email } from "@/lib/domain/input/fields";
import { ok, type Result } from "@/lib/domain/result";
import { dropOrderLinks } from "@/lib/orders/order-links";
import { eraseCopies, INCIDENT_FACT } from "./erase-copies";
import { eraseFromFiles } from "./erase-from-files";
import { type ErasurePreview, previewErasure } from "./preview-erasure";
import { REMOVED, removeTranscripts } from "./remove-transcripts";

export const erasureInput = z.object({ email });

export interface Erasure extends ErasurePreview {
  /** Where they may still be found, in sentences. */
  not_reached: string[];
}

async function eraseRecords(tx: Tx, customerId: string): Promise<void> {
  const where = { customerId };
  // The fingerprint stays, so that importing the same order again does not bring the customer back.
  await tx.order.updateMany({
    where,
    data: { notes: null, incidents: [], tracking: [], postcode: null },
  });
  // A bank transfer's reference often holds a name. A provider's is its own id, and is still needed.
  const byHand = { ...where, provider: "manual" } as const;
  await tx.order.updateMany({ where: byHand, data: { paymentReference: null } });
  await tx.refund.updateMany({
    where: { ...byHand, providerReference: { not: null } },
    data: { providerReference: REMOVED },
  });
  await tx.task.updateMany({ where, data: { customerWords: null } });
  await tx.staffNote.deleteMany({ where });
  await tx.refund.updateMany({
    where,
    data: { customerWords: null, decisionNote: null, wishNote: null, settlementReference: null },
  });
  await tx.return.updateMany({ where, data: { tracking: null, proofId: null } });
  await tx.$executeRaw`
    UPDATE "Refund" SET deductions = (
      SELECT jsonb_agg(one || '{"reason": "Deduction"}') FROM jsonb_array_elements(deductions) one)
    WHERE "customerId" = ${customerId} AND deductions <> '[]'`;
  // A linked person's refund quotes the owner's incidents too.
  await tx.$executeRaw`
    UPDATE "Refund" SET
      facts = jsonb_path_query_array(facts, '$[*] ? (!(@.text starts with $opening))', jsonb_build_object('opening', ${INCIDENT_FACT}::text))
    WHERE "customerId" = ${customerId}
      OR "orderId" = ANY(ARRAY(SELECT id FROM "Order" WHERE "customerId" = ${customerId}))`;
  await dropLinks(tx, customerId);
}

/** The rows are gone by now, so a fault here is told, and not thrown. */
async function leftInFiles(desk: Desk): Promise<string[]> {
  if (desk.config.DATABASE_URL) return [ON_THE_SERVER];
  try {
    await eraseFromFiles(desk);
    return [];
  } catch (fault) {
    desk.log.error({ fault }, "the database's files were not rewritten");
    return [NOT_YET_REWRITTEN];
  }
}

/**
 * Removes the name, the address and the words. Orders, amounts, costs and the ledger stay, under an
 * id that names nobody.
 */
export async function eraseCustomer(
  desk: Desk,
  admin: StaffActor,
  address: string,
): Promise<Result<Erasure>> {
  const erase = async (tx: Tx): Promise<Result<ErasurePreview>> => {
    // A new refund, run or case refers to this row, so it is either counted below or waits until
    // the end.
    const spellings = spellingsOf(address);
    await tx.$executeRaw`SELECT FROM "Customer" WHERE email = ANY(${spellings}) FOR UPDATE`;
    const preview = await previewErasure(tx, admin, address);
    if (!preview.ok) return preview;
    const at = desk.clock.now();
    for (const { id } of await customersAt(tx, address)) {
      const standIn = `${id}@erased.invalid`;
      await tx.customer.update({
        where: { id },
        data: {
          email: standIn,
          name: null,
          locale: null,
          chosenLocale: null,
          seenLocale: null,
          erasedAt: at,
        },
      });
      const conversations = await tx.conversation.findMany({
        where: { customerId: id },
        select: { id: true },
      });
      await removeTranscripts(
        tx,
        conversations.map((conversation) => conversation.id),
      );
      await eraseRecords(tx, id);
      await dropOrderLinks(
        tx,
        { OR: [{ customerId: id }, { order: { customerId: id } }] },
        admin,
        at,
      );
      for (const spelling of spellings) await eraseCopies(tx, { id, address: spelling, standIn });
      await audit(tx, { at, actor: admin, action: "customer.erased", subjectId: id });
    }
    await tx.installation.updateMany({ data: { erasuresOnDisk: { increment: 1 } } });
    return ok({ ...preview.value, name: null });
  };
  const erased = await inLane("bulk", () =>
    desk.db.$transaction(erase, { timeout: 5 * MINUTE_MS }),
  );
  if (!erased.ok) return erased;
  return ok({ ...erased.value, not_reached: [...BEYOND_ERASURE, ...(await leftInFiles(desk))] });
}
