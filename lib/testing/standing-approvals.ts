import type { Refund } from "@/lib/db/types";
import { currentSettings } from "@/lib/desk/settings/read";
import { DAY_MS, later } from "@/lib/domain/clock";
import type { Order } from "@/lib/domain/order";
import { must } from "@/lib/domain/result";
import { giveStandingApproval } from "@/lib/refunds/standing-approvals/give";
import type { Caps, StandingTerms } from "@/lib/refunds/standing-approvals/terms";
import { addOrder, addRefund } from "./samples";
import type { TestDesk } from "./test-desk";

export const ROOMY_CAPS: Caps = {
  currency: "GBP",
  refund: "500.00",
  customer: "5000.00",
  day: "5000.00",
};

/**
 * The manager's, for lateness unless `terms` say otherwise. The clock then moves on, so that what
 * follows is covered.
 */
export async function addStandingApproval(
  desk: TestDesk,
  terms: Partial<StandingTerms> = {},
): Promise<string> {
  const { version } = await currentSettings(desk.db);
  const given = {
    reason: "late",
    settings_version: version,
    caps: [ROOMY_CAPS],
    review_every: 10,
    ...terms,
  };
  const { id } = must(await giveStandingApproval(desk, desk.manager, given));
  desk.clock.advance(1);
  return id;
}

/** Delivered a day late, so the default rule finds £10.00 due. */
export function addLateOrder(desk: TestDesk, changes: object = {}): Promise<Order> {
  return addOrder(desk, {
    promised_at: later(desk.clock.now(), -2 * DAY_MS).toISOString(),
    ...changes,
  });
}

export async function addLateRefund(desk: TestDesk, changes: object = {}): Promise<Refund> {
  return addRefund(desk, await addLateOrder(desk, changes), { reason: "late" });
}

/** "approved", or why it was left to staff, or "pending" for one that was never considered. */
export async function standingOutcome(desk: TestDesk, { id }: Pick<Refund, "id">): Promise<string> {
  const { status } = await desk.db.refund.findUniqueOrThrow({ where: { id } });
  const decision = await desk.db.standingDecision.findUnique({ where: { refundId: id } });
  return (status === "pending" && decision?.leftWhy) || status;
}
