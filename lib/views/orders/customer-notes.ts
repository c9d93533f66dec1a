import type { Tx } from "@/lib/db/types";

const MAX_NOTES = 50;

export interface CustomerNote {
  id: string;
  staffId: string;
  author: string;
  text: string;
  at: string;
}

/** Those on the customer, and not on one of their cases. Newest first. */
export async function customerNotes(tx: Tx, customerId: string): Promise<CustomerNote[]> {
  const notes = await tx.$queryRaw<(Omit<CustomerNote, "at"> & { at: Date })[]>`
    SELECT n.id, n."staffId", s.name AS author, n.text, n."createdAt" AS at
    FROM "StaffNote" n JOIN "Staff" s ON s.id = n."staffId"
    WHERE n."customerId" = ${customerId} AND n."caseId" IS NULL
    ORDER BY n.id DESC LIMIT ${MAX_NOTES}`;
  return notes.map((note) => ({ ...note, at: note.at.toISOString() }));
}
