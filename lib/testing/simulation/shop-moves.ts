import type { Desk } from "@/lib/desk/desk";
import type { StaffActor } from "@/lib/domain/actor";
import { must } from "@/lib/domain/result";
import { parseOrder } from "@/lib/orders/order-input";
import { recordOrders } from "@/lib/refunds/record-orders";
import { startRefund } from "@/lib/support/cases/start-refund";
import { receivedOn, totalOf } from "./receipts";
import { type Export, exportSale, GOODS, PAID_MINOR, pounds, type Sale } from "./shop";
import { startTask, type World } from "./world";

export const anySale = ({ random, shop }: World): Sale => random.pick(shop.sales) as Sale;

export async function importVersion(
  { shop }: World,
  desk: Desk,
  sale: Sale,
  { order, at, counts }: Export,
): Promise<void> {
  const incoming = must(
    parseOrder({ ...order, ...(shop.dated && { updated_at: at.toISOString() }) }),
  );
  await recordOrders(desk, [incoming], { from: shop.from });
  for (const receipt of counts) receipt.importedAt ??= desk.clock.now();
  sale.toldDelivered ||= order.status === "delivered";
}

function send(world: World, sale: Sale, version: Export): void {
  const { status, refunded_elsewhere } = version.order;
  const name = `${sale.id} v${sale.exports.indexOf(version)}`;
  startTask(world, `import ${name} (${status}, ${refunded_elsewhere} refunded)`, (desk) =>
    importVersion(world, desk, sale, version),
  );
}

export function importLatest(world: World, sale: Sale = anySale(world)): void {
  send(world, sale, exportSale(world, sale));
}

export function importOld(world: World): void {
  const sale = anySale(world);
  send(world, sale, world.random.pick(sale.exports) as Export);
}

/** The lines get new ids, or take each other's. */
export function renumber(world: World): void {
  const sale = anySale(world);
  sale.lineIds = world.random.chance(50)
    ? sale.lineIds.map((id) => `${id}0`)
    : [...sale.lineIds.slice(1), ...sale.lineIds.slice(0, 1)];
  world.story.push(`Shop: the lines of ${sale.id} are now ${sale.lineIds.join(", ")}`);
  importLatest(world, sale);
}

/** For one item, whether or not the desk has paid for it; or a small sum; or all that is left. */
export function refundOutside(world: World): void {
  const { random, stripe, receipts, story } = world;
  const sale = anySale(world);
  const received = receivedOn(world, sale.id);
  const leftMinor = PAID_MINOR - totalOf(received);
  const item = random.chance(75) ? random.pick(GOODS) : undefined;
  const amountMinor = item?.priceMinor ?? (random.chance(50) ? 700n : leftMinor);
  if (amountMinor <= 0n || amountMinor > leftMinor) return;
  const atStripe = sale.reference
    ? stripe.addRefund(sale.reference, Number(amountMinor))
    : undefined;
  if (sale.reference && !atStripe) return;
  receipts.push({
    orderId: sale.id,
    amountMinor,
    goods: item ? [item.name] : [],
    atStripe,
    madeInShop: true,
  });
  story.push(
    `${atStripe ? "Stripe" : "Shop"}: ${pounds(amountMinor)} of ${sale.id} is refunded outside`,
  );
  if (random.chance(50)) importLatest(world, sale);
}

/** Staff repay an item as goodwill, which names no item to the desk. */
export function giveGoodwill(world: World): void {
  const { random, meantFor } = world;
  const item = random.pick(GOODS) as (typeof GOODS)[number];
  const start = {
    order_id: anySale(world).id,
    ask: { kind: "goodwill", amount: pounds(item.priceMinor), note: "With our apologies." },
    additional: false,
    request_id: `goodwill-${random.below(1000)}`,
  } as const;
  startTask(world, `goodwill for the ${item.name} of ${start.order_id}`, async (desk) => {
    const started = await startRefund(desk, world.staff[1] as StaffActor, start);
    if (started.ok) meantFor.set(started.value.refundId, [item.name]);
  });
}
