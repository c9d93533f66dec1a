import { type Order, statusWord } from "@/lib/domain/order";
import { datesOf, type When } from "@/lib/domain/order-dates";
import { needsReturn } from "@/lib/domain/policy";
import { ruleSaid } from "@/lib/domain/rule-wording";
import { amountSaid, type Saying, saying, type Value } from "@/lib/domain/saying";
import { clip } from "@/lib/domain/words";
import { openReturnInstructions } from "@/lib/refunds/returns/instructions";
import { refundNews } from "../refund-news";
import type { Session } from "../session";
import { ALL_RULES, type Scope } from "./ask";
import type { Plan, Question } from "./plan";

const MAX_ORDERS_TOLD = 3;
const MAX_PARCELS_TOLD = 5;
const MAX_PAGE_LENGTH = 3000;

function whenSaid({ isDay, day, from }: When): Value {
  return isDay ? { day } : { at: from.toISOString() };
}

function orderNews(order: Order, timeZone: string): Saying[] {
  const { id, status, startsAt, tracking } = order;
  const { delivered, dispatched, promised } = datesOf(order, timeZone);
  if (status === "placed" && startsAt)
    return [saying("news.booked", { order: id, time: { at: startsAt.toISOString() } })];
  const says = [saying("news.order", { order: id, status: statusWord(order) })];
  if (status === "cancelled") return says;
  const hasArrived = statusWord(order) === "delivered";
  if (hasArrived && delivered) says.push(saying("news.delivered", { when: whenSaid(delivered) }));
  if (!hasArrived && dispatched) says.push(saying("news.sent", { when: whenSaid(dispatched) }));
  if (!hasArrived && promised) says.push(saying("news.promised", { when: whenSaid(promised) }));
  for (const { carrier, number, url } of tracking.slice(0, MAX_PARCELS_TOLD)) {
    const parcel = [carrier, number, url].filter(Boolean).join(" ");
    if (parcel) says.push(saying("news.tracking", { parcel }));
  }
  return says;
}

function aboutOrders(asked: Order[], { choices, timeZone }: Scope): Saying[] {
  const awaited = choices.orders.filter((order) =>
    ["placed", "shipped", "dispatched"].includes(statusWord(order)),
  );
  const orders = [asked, awaited, choices.orders.slice(0, 1)].find((some) => some.length > 0);
  if (!orders) return [saying("ask.no_orders")];
  return orders.slice(0, MAX_ORDERS_TOLD).flatMap((order) => orderNews(order, timeZone));
}

async function aboutRefunds(
  asked: Order[],
  { desk, run }: Session,
  { choices }: Scope,
): Promise<Saying[]> {
  const ids = asked.map(({ id }) => id);
  const elsewhere = (asked.length > 0 ? asked : choices.orders)
    .filter(({ refundedElsewhereMinor }) => refundedElsewhereMinor > 0n)
    .slice(0, MAX_ORDERS_TOLD)
    .map(({ id, refundedElsewhereMinor: minor, currency }) =>
      saying("news.elsewhere", { order: id, amount: amountSaid(minor, currency) }),
    );
  const { customerId, settings } = run;
  // "Waiting for our staff" alone would let a customer wait while the shop waits for their parcel.
  const awaited = (await openReturnInstructions(desk, desk.db, settings, { customerId }))
    .filter(({ canSend, orderId }) => canSend && (ids.length === 0 || ids.includes(orderId)))
    .map(({ orderId }) => saying("news.goods_awaited", { order: orderId }));
  return [...(await refundNews(desk.db, run, ids)), ...awaited, ...elsewhere];
}

function noRefund(asked: Order[]): Saying[] {
  const orders = asked.map(({ id }) => id);
  const none = orders.length > 0 ? saying("news.none_for", { orders }) : saying("run.no_refund");
  return [none, saying("answer.how_to_ask")];
}

async function aboutReturns(
  asked: Order[],
  { desk, run }: Session,
  scope: Scope,
): Promise<Saying[]> {
  const { customerId, settings } = run;
  const open = await openReturnInstructions(desk, desk.db, settings, { customerId });
  const meant = open.filter(
    ({ orderId }) => asked.length === 0 || asked.some(({ id }) => id === orderId),
  );
  if (meant.length > 0) return meant.flatMap(({ says }) => says);
  return [...scope.rules.filter(needsReturn).map(ruleSaid), saying("ask.what_to_return")];
}

async function aboutTopic(topic: string, { desk }: Session, { rules }: Scope): Promise<Saying[]> {
  const meant = rules.filter(({ reason }) => topic === ALL_RULES || reason === topic);
  if (meant.length > 0) return [...meant.map(ruleSaid), saying("answer.how_to_ask")];
  const page = await desk.db.helpPage.findFirst({
    where: { title: topic },
    orderBy: { id: "asc" },
  });
  if (!page) return [saying("run.ask_for_person")];
  return [
    saying("answer.help_page", { title: page.title, text: clip(page.body, MAX_PAGE_LENGTH) }),
  ];
}

/** Answers in catalogue sentences, the rows' values and the shop's own text. None is a model's. */
export async function answersTo(plan: Plan, session: Session, scope: Scope): Promise<Saying[]> {
  const answer = async (question: Question): Promise<Saying[]> => {
    if (question.about === "topic") return aboutTopic(question.topic, session, scope);
    if (question.about === "orders") return aboutOrders(question.orders, scope);
    if (question.about === "returns") return aboutReturns(question.orders, session, scope);
    const news = await aboutRefunds(question.orders, session, scope);
    // "No refund" would be out of date as soon as this message's own request is made.
    const isAsking = plan.calls.some(({ name }) => name === "issue_refund");
    return news.length > 0 || isAsking ? news : noRefund(question.orders);
  };
  const says: Saying[] = [];
  for (const question of plan.questions) says.push(...(await answer(question)));
  return [...says, ...plan.says];
}
