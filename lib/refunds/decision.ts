import { z } from "zod";
import type { Refund, Tx } from "@/lib/db/types";
import { freeText, id } from "@/lib/domain/input/fields";
import { displayMinor } from "@/lib/domain/money";
import type { Order } from "@/lib/domain/order";
import { type Refusal, type Result, refuse } from "@/lib/domain/result";
import { lockRefund } from "./lock-refund";

/** A decision names the refund and the version that the decider saw. */
export const decisionInput = z.object({
  refund_id: id,
  version: z.number().int(),
  look_ms: z.number().int().min(0).max(2_000_000_000).optional(),
});

export const decisionNote = z.union([z.literal(""), freeText(1000)]).nullish();

const CHANGES: Record<string, string> = {
  "refund.first_approval": "gave the first approval",
  "refund.undone": "undid its approval",
  "refund.approval_lapsed": "cleared the first approval, which had lapsed",
  "refund.reviewed": "checked it again, because the records changed",
  "refund.shrunk": "lowered it, because less is left to refund",
};

async function whatChanged(tx: Tx, refund: Refund): Promise<Refusal> {
  const last = await tx.auditEntry.findFirst({
    where: { subjectId: refund.id },
    orderBy: { seq: "desc" },
  });
  const decider = refund.decidedById
    ? await tx.staff.findUnique({ where: { id: refund.decidedById } })
    : null;
  const amount = displayMinor(refund.amountMinor, refund.currency);
  if (refund.status !== "pending") {
    const how = decider
      ? `${decider.name} decided it`
      : (refund.statusDetail ?? "Nothing is left to decide").replace(/\.$/, "");
    return refuse(
      "conflict",
      "already_decided",
      `This refund of ${amount} is already ${refund.status}. ${how}.`,
    );
  }
  const change =
    last && CHANGES[last.action]
      ? `${last.actorName} ${CHANGES[last.action]}`
      : "That is not this refund's version";
  return refuse(
    "conflict",
    "stale_version",
    `${change}. It is now version ${refund.version}, for ${amount}: look again before you decide.`,
  );
}

/**
 * The refund, locked, if it still waits and is as the decider saw it. Otherwise says what changed.
 */
export async function lockPending(
  tx: Tx,
  decision: z.infer<typeof decisionInput>,
): Promise<Result<{ refund: Refund; order: Order }>> {
  const locked = await lockRefund(tx, decision.refund_id);
  if (!locked.ok) return locked;
  const { refund } = locked.value;
  return refund.status === "pending" && refund.version === decision.version
    ? locked
    : whatChanged(tx, refund);
}
