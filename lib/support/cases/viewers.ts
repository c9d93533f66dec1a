import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { later, SECOND_MS } from "@/lib/domain/clock";

/** A page reports every five seconds, so this forgives one lost report. */
const PRESENT_MS = 12 * SECOND_MS;

/** Notes that this person has the case on screen, and names the others who do. */
export async function viewCase(
  { db, clock }: Desk,
  staff: StaffActor,
  caseId: string,
): Promise<string[]> {
  const now = clock.now();
  const others = await db.$queryRaw<{ name: string }[]>`
    WITH mine AS (
      INSERT INTO "CaseViewer" ("staffId", "caseId", "seenAt") SELECT ${staff.id}, id,
        ${now}::timestamp FROM "Case" WHERE id = ${caseId}
      ON CONFLICT ("staffId") DO UPDATE
      SET "caseId" = excluded."caseId", "seenAt" = excluded."seenAt")
    SELECT s.name FROM "CaseViewer" v JOIN "Staff" s ON s.id = v."staffId"
    WHERE v."caseId" = ${caseId} AND v."staffId" <> ${staff.id}
      AND v."seenAt" > ${later(now, -PRESENT_MS)} ORDER BY s.name`;
  return others.map(({ name }) => name);
}
