import type { Actor } from "@/lib/domain/actor";
import type { Prisma, Tx } from "./types";

export interface AuditEvent {
  at: Date;
  actor: Actor;
  /** `subject.verb`, such as `refund.approved`. */
  action: string;
  subjectId: string;
  /** The log can never be erased, so this holds no customer's name, address or words. */
  detail?: Prisma.InputJsonObject;
}

/** Call it in the transaction of the change that it records. */
export async function audit(
  tx: Tx,
  { at, actor, action, subjectId, detail = {} }: AuditEvent,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "AuditEntry" (at, "actorKind", "actorId", "actorName", action, "subjectId", detail)
    VALUES (${at}, ${actor.kind}, ${actor.id}, ${actor.name}, ${action}, ${subjectId}, ${JSON.stringify(detail)}::jsonb)`;
}
