import type { Refund, Tx } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import type { Actor } from "@/lib/domain/actor";
import type { Settlement } from "@/lib/domain/returns";
import { moveRefund, NO_DECISION } from "../move-refund";

/** What a customer would like in place of their money. */
export interface WishedEnding {
  kind: Settlement;
  /** Their own words, such as "size 32". */
  note?: string | null;
  /** They chose it by a click of their own. What a model read in their words is no consent. */
  consented?: boolean;
}

export function wishColumns(
  wish: WishedEnding | null | undefined,
  now: Date,
): Pick<Refund, "wish" | "wishNote" | "consentAt"> {
  return {
    wish: wish?.kind ?? null,
    wishNote: wish?.note || null,
    consentAt: wish?.consented ? now : null,
  };
}

/** Changes the wish on a waiting refund, so that no look at the old one can decide it. */
export async function changeWish(
  desk: Desk,
  tx: Tx,
  refund: Refund,
  actor: Actor,
  wish: WishedEnding | null,
): Promise<Refund> {
  const isSameKind = (wish?.kind ?? null) === refund.wish;
  const asked = wishColumns(wish, desk.clock.now());
  const changes = isSameKind
    ? {
        ...asked,
        wishNote: asked.wishNote ?? refund.wishNote,
        consentAt: refund.consentAt ?? asked.consentAt,
      }
    : asked;
  if (isSameKind && changes.wishNote === refund.wishNote && changes.consentAt === refund.consentAt)
    return refund;
  return moveRefund(desk, tx, refund, {
    to: "pending",
    verb: changes.consentAt ? "consented" : "wished",
    actor,
    detail: { as: changes.wish ?? "refund" },
    changes: { ...changes, ...NO_DECISION, statusDetail: refund.statusDetail },
  });
}
