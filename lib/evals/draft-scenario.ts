import type { OrderChange, Refund, Tx } from "@/lib/db/types";
import { DEFAULT_SETTINGS } from "@/lib/desk/settings/defaults";
import { differences } from "@/lib/desk/settings/diff";
import { settingsAt } from "@/lib/desk/settings/read";
import type { Settings } from "@/lib/desk/settings/schema";
import { DAY_MS, MINUTE_MS } from "@/lib/domain/clock";
import { sum } from "@/lib/domain/decimal";
import { byRelevance } from "@/lib/domain/mentions";
import { formatAmount } from "@/lib/domain/money";
import { type DateField, type Order, toQuantity } from "@/lib/domain/order";
import { ok, type Result, refuse } from "@/lib/domain/result";
import { clip } from "@/lib/domain/words";
import { REMOVED } from "@/lib/operations/privacy/remove-transcripts";
import { ordersOfCustomer } from "@/lib/orders/own-orders";
import { itemsOf, ruleOf } from "@/lib/refunds/refund-json";
import { type Anonymiser, anonymiser } from "./anonymise";
import { replayCaveats } from "./draft-caveats";
import { tellsOf } from "./judge-reply";
import { toRelative } from "./relative-time";
import { MAX_SCENARIO_MESSAGES, type ScenarioJson } from "./scenario";

const MAX_ORDERS = 15;

interface Rewriter extends Anonymiser {
  time(time: Date | null): string | undefined;
  /** Whether the scenario says when it took place, so that a bare date can stay one. */
  dated: boolean;
}

export interface Draft {
  scenario: ScenarioJson;
  /** What to look at before saving, such as why the run itself might not pass. */
  caveats: string[];
}

/**
 * The desk keeps no history of an order, so only its own changes, and events dated later, can be
 * taken back.
 */
function asItStood(order: Order, start: Date, changes: OrderChange[]): Order {
  const first = changes.find(
    ({ orderId, createdAt }) => orderId === order.id && createdAt >= start,
  );
  const known = (time: Date | null): Date | null => (time && time <= start ? time : null);
  const status =
    order.status === "delivered" && order.deliveredAt && !known(order.deliveredAt)
      ? "shipped"
      : order.status;
  return {
    ...order,
    status: first?.fromStatus ?? status,
    startsAt: first ? first.fromStartsAt : order.startsAt,
    deliveredAt: known(order.deliveredAt),
    returnedAt: known(order.returnedAt),
    incidents: order.incidents.filter(({ at }) => !at || known(new Date(at))),
  };
}

/** A scenario cannot stage goodwill, which no rule covers, so that counts as refunded elsewhere. */
function writeOrder(
  order: Order,
  goodwill: Refund[],
  { orderId, text, time, dated }: Rewriter,
): ScenarioJson["orders"][number] {
  const amount = (minor: bigint): string => formatAmount(minor, order.currency);
  const unlessZero = (minor: bigint): string | undefined =>
    minor > 0n ? amount(minor) : undefined;
  const stated = (minor?: bigint | null): string | undefined =>
    typeof minor === "bigint" ? amount(minor) : undefined;
  const when = (field: DateField): string | undefined =>
    dated && order.known.days?.includes(field)
      ? order[field]?.toISOString().slice(0, 10)
      : time(order[field]);
  const goodwillMinor = sum(
    goodwill.filter((refund) => refund.orderId === order.id).map(({ amountMinor }) => amountMinor),
  );
  const incidents = order.incidents.map((incident) => ({
    at: time(incident.at ? new Date(incident.at) : null),
    text: text(incident.text),
  }));
  return {
    id: orderId(order.id),
    currency: order.currency,
    status: order.status,
    placed_at: when("placedAt"),
    promised_at: when("promisedAt"),
    shipped_at: when("shippedAt"),
    delivered_at: when("deliveredAt"),
    returned_at: when("returnedAt"),
    starts_at: when("startsAt"),
    lines: order.lines.map((line) => ({
      id: line.id,
      name: text(line.name),
      description: line.description && text(line.description),
      quantity: toQuantity(line.quantityMilli),
      unit: line.unit,
      unit_price: amount(line.unitPriceMinor),
      sku: line.sku,
      tax: stated(line.taxMinor),
      discount: stated(line.discountMinor),
    })),
    shipping: unlessZero(order.shippingMinor),
    tax: unlessZero(order.taxMinor),
    discount: unlessZero(order.discountMinor),
    shipping_tax: stated(order.shippingTaxMinor),
    shipping_discount: stated(order.shippingDiscountMinor),
    tax_included: order.taxIncluded ?? undefined,
    country: order.country ?? undefined,
    disputed: order.disputed || undefined,
    dispatch_only: order.known.dispatchOnly,
    doubts: order.known.doubts?.map((doubt) => ({ ...doubt, text: text(doubt.text) })),
    paid: amount(order.paidMinor),
    refunded_elsewhere: unlessZero(order.refundedElsewhereMinor + goodwillMinor),
    incidents: incidents.length > 0 ? incidents : undefined,
    notes: order.notes ? text(order.notes) : undefined,
  };
}

function writeRefund(
  refund: Refund,
  { orderId }: Rewriter,
): { order_id: string; reason: string; items: { line_id: string; quantity: number }[] } {
  return {
    order_id: orderId(refund.orderId),
    reason: refund.reason,
    items: itemsOf(refund).map(({ line_id, quantity }) => ({ line_id, quantity })),
  };
}

/** A draft leaves out the day that it took place, unless the outcome may turn on the calendar. */
function turnsOnCalendar(order: Order, start: Date, { policy }: Settings): boolean {
  const ageDays =
    (start.getTime() - (order.deliveredAt ?? order.placedAt ?? start).getTime()) / DAY_MS;
  return (
    order.startsAt !== null ||
    Boolean(order.known.days?.includes("promisedAt")) ||
    policy.rules.some(({ within_days: days }) => days !== undefined && Math.abs(ageDays - days) < 2)
  );
}

function writeSettings(settings: Settings): ScenarioJson["settings"] {
  const { name: _name, colour: _colour, ...shop } = settings.shop;
  const unlessDefault = <Key extends "limits" | "tools">(key: Key): Settings[Key] | undefined =>
    differences(DEFAULT_SETTINGS[key], settings[key]).length > 0 ? settings[key] : undefined;
  return {
    shop,
    policy: settings.policy,
    limits: unlessDefault("limits"),
    tools: unlessDefault("tools"),
  };
}

/**
 * The conversation up to this run, as a scenario that expects what happened. Nothing is stored
 * until a manager has reviewed it.
 */
export async function draftScenario(tx: Tx, runId: string): Promise<Result<Draft>> {
  const run = await tx.run.findUnique({ where: { id: runId }, include: { customer: true } });
  if (!run) return refuse("not_found", "run_not_found", `There is no run "${runId}".`);
  if (run.state !== "ended")
    return refuse("conflict", "run_not_ended", "This run has not ended yet.");
  const { conversationId, customerId, customer } = run;
  const upToThis = { conversationId, messageSeq: { lte: run.messageSeq } };
  const runs = await tx.run.findMany({
    where: upToThis,
    orderBy: { messageSeq: "desc" },
    take: MAX_SCENARIO_MESSAGES,
  });
  const said = await tx.message.findMany({
    where: { seq: { in: runs.map(({ messageSeq }) => messageSeq) } },
    orderBy: { seq: "asc" },
  });
  if (said.some(({ text }) => text === REMOVED))
    return refuse("conflict", "transcript_removed", "This conversation's words were removed.");

  const start = runs.at(-1)?.createdAt ?? run.createdAt;
  const isReplayed = (row: { runId: string | null }): boolean =>
    runs.some(({ id }) => id === row.runId);
  const all = await ordersOfCustomer(tx, customerId);
  const refunds = await tx.refund.findMany({ where: { customerId }, orderBy: { id: "asc" } });
  const changes = await tx.orderChange.findMany({
    where: { order: { customerId } },
    orderBy: { id: "asc" },
  });
  const made = refunds.filter((refund) => refund.source === "agent" && isReplayed(refund));
  const offered = [
    ...new Map(changes.filter(isReplayed).map((change) => [change.orderId, change])).values(),
  ];
  const orders = byRelevance(said.map(({ text }) => text).join("\n"), all)
    .filter(
      ({ id, placedAt }, rank) =>
        [...made, ...offered].some(({ orderId }) => orderId === id) ||
        (rank < MAX_ORDERS && (placedAt ?? start) <= start),
    )
    .map((order) => asItStood(order, start, changes));
  const earlier = refunds.filter(
    (refund) =>
      refund.createdAt <= start &&
      !isReplayed(refund) &&
      !["failed", "rejected", "withdrawn"].includes(refund.status) &&
      orders.some(({ id }) => id === refund.orderId),
  );
  const goodwill = earlier.filter(({ reason }) => reason === "goodwill");

  const references = [
    ...all.map((order) => order.paymentReference),
    ...refunds.flatMap((refund) => [refund.id, refund.providerReference]),
  ];
  const settings = await settingsAt(tx, run.settingsVersion);
  // Relative times are whole minutes, and a booking's must come out exactly.
  const now = new Date(start.getTime() - (start.getTime() % MINUTE_MS));
  const to: Rewriter = {
    ...anonymiser({
      ...customer,
      orderIds: all.map(({ id }) => id),
      references: references.filter((reference) => reference !== null),
      goods: orders.flatMap(({ lines }) => lines.map(({ name }) => name)),
    }),
    time: (time) => (time ? toRelative(time, now) : undefined),
    dated: orders.some((order) => turnsOnCalendar(order, start, settings)),
  };
  const written = orders.map((order) => writeOrder(order, goodwill, to));
  const messages = said.map(({ text }) => to.text(text));
  const staged = earlier.filter((refund) => !goodwill.includes(refund));
  const replies = await tx.message.findMany({ where: { conversationId, runId, author: "desk" } });
  const told = staged.filter((refund) => replies.some(({ text }) => tellsOf(text, refund)));
  const scenario: ScenarioJson = {
    name: clip((messages.at(-1) ?? "").replace(/\s+/g, " "), 80),
    now: to.dated ? now.toISOString() : undefined,
    messages,
    expect: {
      reply:
        told.length > 0
          ? { status_of: [...new Set(told.map(({ orderId }) => to.orderId(orderId)))] }
          : undefined,
      refunds: made.map((refund) => ({
        ...writeRefund(refund, to),
        amount: formatAmount(refund.proposedMinor, refund.currency),
      })),
      changes: offered.map(({ orderId, kind, toStartsAt }) => ({
        order_id: to.orderId(orderId),
        kind,
        starts_at: to.time(toStartsAt),
      })),
      email:
        (await tx.emailDraft.findMany({ where: { conversationId } })).some(isReplayed) || undefined,
    },
    orders: written,
    earlier_refunds: staged.map((refund) => ({
      ...writeRefund(refund, to),
      percent: ruleOf(refund)?.percent,
      at: to.time(refund.createdAt),
    })),
    settings: writeSettings(settings),
  };
  const caveats = [
    ...(await replayCaveats(tx, {
      runs,
      orderIds: orders.map(({ id }) => id),
      made,
      staged,
      refunds,
    })),
    ...to
      .wordsLeft()
      .map(
        (word) =>
          `“${word}” is left in, as it may be an ordinary word. It is also part of the customer's name.`,
      ),
  ];
  return ok({ scenario, caveats });
}
