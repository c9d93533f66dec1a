import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { DAY_MS, later, MINUTE_MS } from "@/lib/domain/clock";
import { systemClock } from "@/lib/operations/open-desk";
import { startDeskProcess } from "@/lib/testing/desk-process";
import { adminSchema } from "@/lib/testing/shopify/schema";
import { ShopifyStandIn } from "@/lib/testing/shopify/stand-in";
import { serveShopify } from "@/lib/testing/shopify/wire";
import { type Benchmark, type Figure, memoryMb, newDesk, percentile, timeMs } from "./benchmark";

const ORDERS = 10_000;
const PLANS = { Plus: 1000, standard: 100 };
const TICKS_PER_SECOND = 100;

/** Orders of one to three taxed items. One in twenty has a refund. */
function storeOf(pointsPerSecond: number): ShopifyStandIn {
  const shopify = Object.assign(new ShopifyStandIn(systemClock), { pointsPerSecond });
  const start = later(shopify.now(), -30 * DAY_MS);
  for (let number = 0; number < ORDERS; number++) {
    const lines = Array.from({ length: (number % 3) + 1 }, (_, index) => ({
      name: `Kettle ${index}`,
      quantity: 1,
      price: 5000,
      tax: 1000,
    }));
    const order = shopify.addOrder({ email: `customer-${number % 4000}@example.com`, lines });
    if (number % 20 === 0) shopify.refundInAdmin(order, 6000, order.lines.slice(0, 1));
    order.updatedAt = later(start, number * MINUTE_MS);
  }
  return shopify;
}

function cpuSeconds(pid: number): number {
  const [user, system] =
    readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11) ?? [];
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

async function firstSync(serverUrl: string, plan: string, rate: number): Promise<Figure[]> {
  const shopify = storeOf(rate);
  let firstCallMs: number | undefined;
  const server = await serveShopify((call) => {
    firstCallMs ??= performance.now();
    return shopify.answer(call);
  });
  const { desk, env } = await newDesk(serverUrl);
  const served = await startDeskProcess({ ...env, ...server.env });
  try {
    const answersMs: number[] = [];
    while (!(await desk.db.shopSync.findFirst())?.caughtUpAt) {
      answersMs.push(await timeMs(() => served.api("GET", "/api/console/inbox")));
      await sleep(250);
    }
    const seconds = (performance.now() - (firstCallMs ?? 0)) / 1000;
    const stored = await desk.db.order.count();
    if (stored !== ORDERS) throw new Error(`The sync fell short: ${stored} orders.`);
    const peakMb = memoryMb(served.pid, "VmHWM");
    return [
      {
        measure: `10,000 orders at ${rate} points a second (${plan})`,
        value: `${seconds.toFixed(0)} s`,
        target: { text: "under 2 minutes", met: seconds < 120 },
      },
      { measure: "The desk's CPU time, with its start", value: `${cpuSeconds(served.pid)} s` },
      {
        measure: "Points spent, and calls throttled",
        value: `${shopify.pointsSpent}, ${shopify.throttled}`,
      },
      {
        measure: "The inbox meanwhile, 95th percentile",
        value: `${percentile(answersMs, 95).toFixed(0)} ms`,
      },
      {
        measure: "Peak memory",
        value: `${peakMb} MB`,
        target: { text: "under 500 MB", met: peakMb < 500 },
      },
    ];
  } finally {
    await served.stop();
    await desk.close();
    await server.close();
  }
}

/** A served desk's first sync from the stand-in, at two of Shopify's rates. */
export const shopifySync: Benchmark = async (serverUrl) => {
  adminSchema();
  const figures: Figure[] = [];
  for (const [plan, rate] of Object.entries(PLANS))
    figures.push(...(await firstSync(serverUrl, plan, rate)));
  return figures;
};
