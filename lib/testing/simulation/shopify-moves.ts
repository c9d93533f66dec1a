import type { Desk } from "@/lib/desk/desk";
import { sweepCancellations } from "@/lib/imports/shop/cancellations";
import { receiveShopEvent, refreshOrder } from "@/lib/imports/shop/shop-events";
import { syncOrders } from "@/lib/imports/shop/sync-orders";
import { sweepPayouts } from "@/lib/refunds/payouts/sweep";
import { scanRecord } from "@/lib/refunds/payouts/watch-record";
import { type ShopifyFault, ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { numberIn, type StoreOrder, signEvent, stands } from "@/lib/testing/shopify/store";
import { type AnswerShopify, shopifyInProcess } from "@/lib/testing/shopify/wire";
import { customerCancels, customerRestores } from "./change-moves";
import { staffRetry } from "./failed-payout-moves";
import {
  customerAsks,
  jobArrives,
  type Move,
  managerSwitches,
  secondsPass,
  staffApprove,
  staffReject,
  staffUndo,
  weighted,
  workerDies,
} from "./moves";
import type { Step } from "./scheduler";
import { GOODS, type Sale } from "./shop";
import { giveGoodwill } from "./shop-moves";
import { startTask, type World } from "./world";

const ANY_FAULTS: ShopifyFault[] = ["lose_request", "503", "429", "throttled"];
const LOST_ANSWERS: ShopifyFault[] = ["lose_reply", "error_after_acting"];
const WRITE_FAULTS: Record<string, ShopifyFault[]> = {
  Refund: [...LOST_ANSWERS, "user_error_after_acting", "stall", "stall", "refuse", "pending"],
  Cancel: [...LOST_ANSWERS, "refuse"],
};

function connectionFor(world: World, shopify: ShopifyStandIn, step: Step): Partial<Desk> {
  const answer: AnswerShopify = async (call) => {
    const name = /"(?:query|mutation) (\w+)/.exec(call.body)?.[1];
    if (!name) return shopify.answer(call);
    await step(`sends ${name}`, () => {});
    const reply = await world.scheduler.stepOf(null)(name, () => shopify.answer(call));
    return step(`hears ${reply?.status ?? "nothing"}`, () => reply);
  };
  const after = (_: number, wake: () => void): (() => void) => {
    void step("waits", wake);
    return () => {};
  };
  const shop = shopifyInProcess(answer, { now: world.desk.clock.now, after });
  return { shop, payouts: { shopify: shop.payouts } };
}

/** Puts a store with faults of its own in the place of the world's Stripe and its exports. */
export function openStore(world: World): ShopifyStandIn {
  const { random, desk, story } = world;
  const shopify = new ShopifyStandIn(desk.clock);
  const lines = GOODS.map(({ name, priceMinor }) => ({
    name,
    quantity: 1,
    price: Number(priceMinor),
  }));
  world.shop.sales = (random.chance(50) ? [1, 2] : [1]).map((): Sale => {
    const isSent = random.chance(60);
    const order = shopify.addOrder({
      lines,
      ...(random.chance(50) && { paid: { gift_card: 3000, card: 7000 } }),
      ...(!isSent && { parcels: [] }),
    });
    return {
      id: order.name,
      reference: order.id,
      status: isSent ? "delivered" : "placed",
      lineIds: order.lines.map(({ id }) => numberIn(id)),
      exports: [],
      toldDelivered: false,
    };
  });
  world.connect = (step) => connectionFor(world, shopify, step);
  const percent = random.pick([10, 40, 70]) ?? 0;
  shopify.fault = (name) => {
    const own = WRITE_FAULTS[name];
    if (!random.chance(own ? percent : percent / 8)) return undefined;
    const fault = random.pick([...(own ?? []), ...ANY_FAULTS]);
    story.push(`Shopify: ${fault}`);
    return fault;
  };
  return shopify;
}

export const POLLS = [syncOrders, sweepCancellations, scanRecord, sweepPayouts];

export function shopifyMoves(shopify: ShopifyStandIn): Move[] {
  const anyOrder = ({ random }: World): StoreOrder =>
    random.pick([...shopify.orders.values()]) as StoreOrder;

  function webhookArrives(world: World): void {
    const event = world.random.pick(shopify.events);
    if (event)
      startTask(world, `webhook ${event.id}`, (desk) =>
        receiveShopEvent(desk, ...signEvent(event)),
      );
  }

  function orderJobArrives(world: World): void {
    const reference = world.random.pick(world.jobs.filter((id) => shopify.orders.has(id)));
    if (reference)
      startTask(
        world,
        "order job",
        async (desk) => desk.shop && refreshOrder(desk, desk.shop, reference),
      );
  }

  function bankAnswers(world: World): void {
    const { random, story } = world;
    const order = anyOrder(world);
    const ours = order.refunds.filter(({ note }) => note);
    const part = random.pick(ours.flatMap(({ transactions }) => transactions).filter(stands));
    if (!part) return;
    shopify.settle(order, [part], random.chance(50) ? "FAILURE" : "SUCCESS");
    story.push(`Shopify: ${part.id} is now ${part.status}`);
  }

  function staffRefundInShopify(world: World): void {
    const order = anyOrder(world);
    const [sale] = order.sales;
    const line = world.random.pick(order.lines);
    if (!sale || !line || shopify.leftOn(order, sale) < line.price) return;
    const isItemised = world.random.chance(60) && shopify.refundableUnits(order, line) > 0;
    shopify.refundInAdmin(order, line.price, isItemised ? [line] : []);
    world.story.push(`Shopify: staff refund the ${line.name} of ${order.name}`);
  }

  function orderShips(world: World): void {
    const order = anyOrder(world);
    if (order.cancelledAt || order.parcels.length > 0 || world.random.chance(50)) return;
    shopify.change(order, { parcels: [{ createdAt: shopify.now() }] });
    world.story.push(`Shopify: ${order.name} ships`);
  }

  function customerDisputes(world: World): void {
    if (world.random.chance(70)) return;
    shopify.change(anyOrder(world), { disputes: ["NEEDS_RESPONSE"] });
    world.story.push("Shopify: a payment is disputed");
  }

  return weighted([
    [5, customerAsks],
    [9, staffApprove],
    [1, staffUndo],
    [1, staffReject],
    [1, managerSwitches],
    [10, jobArrives],
    ...POLLS.map((poll): [number, Move] => [4, (world) => startTask(world, poll.name, poll)]),
    [2, webhookArrives],
    [2, orderJobArrives],
    [3, bankAnswers],
    [2, staffRetry],
    [2, giveGoodwill],
    [2, staffRefundInShopify],
    [1, customerDisputes],
    [1, customerCancels],
    [1, customerRestores],
    [1, orderShips],
    [2, () => shopify.unfinished.shift()?.()],
    [1, () => shopify.tokens.clear()],
    [10, secondsPass],
    [4, workerDies],
  ]);
}
