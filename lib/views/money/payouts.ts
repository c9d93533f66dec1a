import { z } from "zod";
import type { Payout, Prisma, Refund } from "@/lib/db/types";
import type { Desk } from "@/lib/desk/desk";
import { currentSettings, type VersionedSettings } from "@/lib/desk/settings/read";
import { pageQuery } from "@/lib/domain/input/fields";
import { displayMinor, limitFor, type Money, toMoney } from "@/lib/domain/money";
import { type Page, toPage } from "@/lib/domain/page";
import { notConnected } from "@/lib/providers/payout-providers";
import { keepsRecord, type PayoutProvider } from "@/lib/providers/payouts";
import { readBreaker } from "@/lib/refunds/payouts/breaker";
import { sentToday } from "@/lib/refunds/payouts/daily-cap";
import { BREAKER_OPEN, heldByStaff } from "@/lib/refunds/payouts/waiting";
import { type Hold, holdOn } from "@/lib/support/cases/holds";

const PAGE_SIZE = 20;

export const payoutsQuery = pageQuery.extend({
  limit: pageQuery.shape.limit.unwrap().default(PAGE_SIZE),
  list: z.enum(["by_hand", "in_flight", "failed", "paid"]),
});

export type PayoutList = z.infer<typeof payoutsQuery>["list"];

export interface PayoutRow
  extends Pick<Refund, "id" | "orderId" | "status" | "provider" | "providerReference"> {
  customerEmail: string;
  paymentReference: string | null;
  money: Money;
  approvedAt: string | null;
  /** Why it waits, or why it failed. */
  why: string | null;
  /** On a row that staff would otherwise pay. */
  hold: Hold | null;
}

export interface PayoutControls {
  /** Of the settings. */
  version: number;
  payoutsPaused: boolean;
  /** Null when the desk has no model. */
  modelPaused: boolean | null;
  caps: { currency: string; cap: string; sentToday: string }[];
  demo: boolean;
  providers: ProviderHealth[];
}

export interface ProviderHealth {
  label: string;
  webhooks: boolean;
  breaker: { failures: number; retryAt: string | null; lastError: string | null };
}

// Work is listed oldest first, and history newest first.
const LISTS: Record<PayoutList, { where: Prisma.RefundWhereInput; order: "asc" | "desc" }> = {
  by_hand: { where: { status: "approved", provider: "manual" }, order: "asc" },
  in_flight: {
    where: { status: { in: ["approved", "paying", "unknown"] }, provider: { not: "manual" } },
    order: "asc",
  },
  failed: { where: { status: "failed" }, order: "desc" },
  paid: { where: { status: "paid" }, order: "desc" },
};

function whyItWaits(
  desk: Desk,
  refund: Refund & { payout: Payout | null },
  settings: VersionedSettings,
  breakerOpen: boolean,
): string {
  if (refund.provider !== "manual" && !desk.payouts[refund.provider])
    return notConnected(refund.provider);
  const held =
    refund.status === "approved"
      ? heldByStaff(refund, settings, desk.clock.now())?.note
      : undefined;
  if (held) return held;
  const why = [refund.statusDetail, breakerOpen ? BREAKER_OPEN : refund.payout?.note]
    .filter(Boolean)
    .join(" ");
  return why || "It is being sent.";
}

/** A failed payout is listed for as long as its case is open. */
async function stillOwed({ db }: Desk): Promise<string[]> {
  const where = { kind: "failed_payout", closedAt: null } as const;
  const cases = await db.task.findMany({ where, select: { subjectId: true } });
  return cases.map(({ subjectId }) => subjectId);
}

async function holdsByOrder(
  { db }: Desk,
  refunds: Refund[],
): Promise<Map<string | null, Hold | null>> {
  const held = await db.case.findMany({
    where: { escalated: true, orderId: { in: refunds.map(({ orderId }) => orderId) } },
  });
  return new Map(
    await Promise.all(held.map(async (one) => [one.orderId, await holdOn(db, one)] as const)),
  );
}

export async function listPayouts(
  desk: Desk,
  query: z.infer<typeof payoutsQuery>,
): Promise<Page<PayoutRow>> {
  const { where, order } = LISTS[query.list];
  const refunds = await desk.db.refund.findMany({
    where: {
      ...where,
      AND: query.list === "failed" ? { id: { in: await stillOwed(desk) } } : undefined,
      ...(query.cursor && { id: order === "asc" ? { gt: query.cursor } : { lt: query.cursor } }),
    },
    include: {
      payout: true,
      customer: { select: { email: true } },
      order: { select: { paymentReference: true } },
    },
    orderBy: { id: order },
    take: query.limit + 1,
  });
  const settings = await currentSettings(desk.db);
  const backingOff = await desk.db.providerState.findMany({ where: { retryAt: { not: null } } });
  const isForStaff = query.list === "by_hand" || query.list === "failed";
  const holds = isForStaff ? await holdsByOrder(desk, refunds) : null;
  return toPage(refunds, query, (refund) => ({
    id: refund.id,
    orderId: refund.orderId,
    status: refund.status,
    provider: refund.provider,
    providerReference: refund.providerReference,
    customerEmail: refund.customer.email,
    paymentReference: refund.order.paymentReference,
    money: toMoney(refund.amountMinor, refund.currency),
    approvedAt: refund.decidedAt?.toISOString() ?? null,
    hold: holds?.get(refund.orderId) ?? null,
    why:
      query.list === "in_flight"
        ? whyItWaits(
            desk,
            refund,
            settings,
            backingOff.some(({ provider }) => provider === refund.provider),
          )
        : refund.statusDetail,
  }));
}

export async function firstPayoutPages(desk: Desk): Promise<Record<PayoutList, Page<PayoutRow>>> {
  const first = (list: PayoutList): Promise<Page<PayoutRow>> =>
    listPayouts(desk, { list, limit: PAGE_SIZE });
  const [by_hand, in_flight, failed, paid] = await Promise.all([
    first("by_hand"),
    first("in_flight"),
    first("failed"),
    first("paid"),
  ]);
  return { by_hand, in_flight, failed, paid };
}

/** The demo says for itself that it is one. */
function realProviders({ payouts }: Desk): PayoutProvider[] {
  return Object.values(payouts).filter(({ name }) => name !== "demo");
}

export function inTestMode(desk: Desk): string[] {
  return realProviders(desk).flatMap(({ label, testMode }) => (testMode ? [label] : []));
}

async function healthOf(desk: Desk, provider: PayoutProvider): Promise<ProviderHealth> {
  const { failures, retryAt, lastError } = await readBreaker(desk.db, provider.name);
  return {
    label: provider.label,
    webhooks: keepsRecord(provider) && provider.takesEvents,
    breaker: { failures, retryAt: retryAt?.toISOString() ?? null, lastError },
  };
}

export async function payoutControls(desk: Desk): Promise<PayoutControls> {
  const { payouts, model, version } = await currentSettings(desk.db);
  const caps = Object.keys(payouts.daily_cap)
    .toSorted()
    .map(async (currency) => ({
      currency,
      cap: displayMinor(limitFor(payouts.daily_cap, currency) ?? 0n, currency),
      sentToday: displayMinor(await sentToday(desk.db, currency, desk.clock.now()), currency),
    }));
  return {
    version,
    payoutsPaused: payouts.paused,
    modelPaused: desk.model && model.paused,
    caps: await Promise.all(caps),
    demo: desk.demo,
    providers: await Promise.all(realProviders(desk).map((provider) => healthOf(desk, provider))),
  };
}
